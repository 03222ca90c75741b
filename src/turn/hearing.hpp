// Taking a sentence to the interpret stage, within its budget.
#pragma once

#include "interpret/interpreter.hpp"
#include "interpret/remote_model.hpp"
#include "turn/state.hpp"

namespace decant {

struct Hearing {
  Situation situation;
  std::optional<Interpretation> interpretation;
  double ms = 0;
  /// Set instead for words that need no model, such as "yes" or a code, and when time ran out.
  std::optional<Plan> plan;
  std::optional<std::vector<ToolCall>> calls;  ///< Set if a remote model has answered.
};

Task<Hearing> interpret(TurnState& turn, std::string text);

}  // namespace decant
