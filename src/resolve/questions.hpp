// Lets the business's own words compete with the shapes for a message's questions of fact.
#pragma once

#include "quote/quoter.hpp"
#include "resolve/choice.hpp"

namespace decant {

/// Moves each such question out of the requests of `heard`, and into its answers.
Result<> answer_questions(const Chooser& chooser, const Quoter& quoter, const Interpretation& said,
                          FormClaim claim, Understanding& heard);

}  // namespace decant
