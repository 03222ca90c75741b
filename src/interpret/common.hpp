// Most shapes are of a few kinds, which people ask for in the same ways in any business: browsing,
// details, free times, a new booking or order, one's own rows, a change, a cancellation and a call
// back. An author's five examples cannot show those ways, so the language brings them.
#pragma once

#include <vector>

#include "spec/spec.hpp"

namespace decant {

/// The first word of its name.
std::string verb_of(const Shape& shape);

/// "create", "change" or "cancel", by the first word of its name or else of its `asks`. Empty if
/// that is none of the language's verbs for them.
std::string kind_of_verb(const Shape& shape);

/// The common sentences of the shape's kind, with the application's own nouns and names in them.
/// None for a shape of no such kind, or with many examples of its own.
std::vector<Example> common_examples(const Spec& spec, const Shape& shape);

}  // namespace decant
