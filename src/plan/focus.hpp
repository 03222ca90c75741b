// What was last spoken of, which outlasts a side question.
#pragma once

#include "plan/dialogue.hpp"

namespace decant {

/// Notes the arguments of a shape that was answered, proposed or, with `written`, carried out.
void note_focus(Context& context, const Shape& shape, const Record& args, bool written);

/// Gives a new draft the dates and numbers that were last searched with, where it takes them and
/// `said` does not. A change to one of the visitor's own rows starts from that row instead.
void take_wishes(const Dialogue& dialogue, const Shape& shape, Draft& draft, const Record& said);

/// The request that would take back a write. `scope` holds its arguments, with each reference as
/// its row was before.
std::optional<ShapeRequest> undo_of(const Spec& spec, const Shape& write, const Record& scope,
                                    const Value& answer);

/// The subject's field that an argument of a write replaces, if there is one.
const Field* field_changed_by(const Spec& spec, const Shape& write, const Field& argument);

}  // namespace decant
