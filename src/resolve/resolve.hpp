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

/// What a clause leaves unsaid is what the one before it spoke of: "mark 7 as paid and ship it".
Situation situation_after(const ShapeRequest& request, const Spec& spec, Situation situation);

}  // namespace decant
