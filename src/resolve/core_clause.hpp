// "No wait, two, the baby won't have one": one clause changes something, and the rest give reasons.
#pragma once

#include "resolve/reading.hpp"

namespace decant {

struct Chooser;

/// The answer that one clause gives by itself, if the others ask for nothing and hold no value.
Result<std::optional<FormAnswer>> answer_in_one_clause(const Chooser& chooser,
                                                       std::string_view text, const OpenForm& form);

/// Likewise, the rows that one clause leaves out of the list on screen.
Result<std::optional<Arguments>> exclusion_in_one_clause(const Chooser& chooser,
                                                         std::string_view text);

}  // namespace decant
