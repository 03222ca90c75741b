// From what the models made of a sentence to what the visitor wants.
#pragma once

#include "turn/hearing.hpp"

namespace decant {

struct Resolved {
  Understanding understanding;
  FormAnswer form;
};

Result<Resolved> resolve_all(TurnState& turn, Connection& connection, const Hearing& hearing);

/// Adds to the hearing what the model of `settings.interpreter` says, if it is to be asked. It
/// never is about an answer to a form, a greeting, or words that the owner has taught.
Task<> ask_remote_model(TurnState& turn, Hearing& hearing);

}  // namespace decant
