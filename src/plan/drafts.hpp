// Which draft a request carries on, and which drafts outlive a turn.
#pragma once

#include "plan/dialogue.hpp"
#include "plan/input.hpp"

namespace decant {

/// The row that a shape is about: its first argument, if that is a required reference.
const Field* subject_of(const Shape& shape);

/// Whether little would be lost with its draft: it is about one row, and asks for little else.
bool is_quick(const Shape& shape);

bool runs_call(const Shape& shape, std::string_view call);
const Shape* sign_in_shape(const Spec& spec);

/// The draft that these arguments carry on, or else a new one with what is known of the visitor.
/// A quick one starts anew if another subject is named, or one is named after it was left.
Draft draft_for(const Dialogue& dialogue, const Shape& shape, const Arguments& arguments);

/// Pauses in `context` the drafts that outlive a turn about `shape`. A quick one is offered once
/// and then forgotten; a longer form waits until it is done or cancelled.
void carry_drafts(const Dialogue& dialogue, std::string_view shape, Context& context);

/// Puts what was typed into a form into its draft, whatever else the turn is about.
void keep_unsent(Dialogue& dialogue, const Input::Pick& unsent);

/// As much of an answer as is worth keeping, to show it again, when it is not a valid one.
Value cut_short(const Value& refused);

/// The valid answers as they are, and the rest cut short.
Record storable(const Shape& shape, const Record& answers, const Locale& locale);

}  // namespace decant
