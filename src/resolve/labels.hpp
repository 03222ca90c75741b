// Answers that say which field they are for, and postal addresses that fill several.
#pragma once

#include "resolve/binding.hpp"

namespace decant {

/// "My email is …", "zip: 97205", "change the city to Salem", "ship to 12 Alder Way, Portland".
/// The label of a `text` argument takes the rest of the message, whole.
Result<> bind_labelled(Binding& binding);

/// A person's name that has no label: "under Kay Lee", or beside an email address.
void bind_person(Binding& binding);

/// A message that is only a code, for a form with one optional argument that takes one.
bool bind_lone_code(Binding& binding);

/// "Change the address" and "no gift note" clear an answer, so that it is asked for again or left
/// out.
bool withdraw_answer(Binding& binding);

/// Shares the words out among the arguments whose `autocomplete` is a name or a part of an address.
/// False, and nothing is taken, unless they fill at least two.
Result<bool> bind_postal(Binding& binding, Span words);

/// The words without the marks and grammar that end them.
Span without_tail(const Sentence& sentence, Span words);

}  // namespace decant
