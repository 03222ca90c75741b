// Requests for the shapes that `manage` makes. They have no examples, and there are many, so they
// are kept from the classifier. They are known by what the words are made of: a verb, an entity's
// noun, a row, and fields with their values.
#pragma once

#include "resolve/choice.hpp"

namespace decant {

/// Puts such a request in place of what was heard, unless an author's shape accounts for the words
/// as well. Only shapes that the persona may use are tried.
Result<> prefer_managed(const Chooser& chooser, const Interpretation& said, Understanding& heard);

/// For a sentence that is known to mean that shape. None unless every word is accounted for.
Result<Arguments> managed_arguments(const Reading& reading, const Shape& shape);

}  // namespace decant
