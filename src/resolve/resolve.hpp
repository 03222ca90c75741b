// The second stage of a typed turn: from the model's view of a sentence to typed requests.
#pragma once

#include "interpret/interpreter.hpp"
#include "resolve/understanding.hpp"

namespace decant {

class Catalogue;

Result<Understanding> resolve(const Interpretation& interpretation, const Situation& situation,
                              Catalogue& catalogue, Connection& connection);

/// The same words, taken as an answer to a form or a correction of it.
Result<FormAnswer> resolve_answer(const OpenForm& form, const Interpretation& interpretation,
                                  const Situation& situation, Catalogue& catalogue,
                                  Connection& connection);

}  // namespace decant
