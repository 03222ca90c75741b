// A turn: interpret, resolve, plan, run, present and commit.
#pragma once

#include "turn/state.hpp"

namespace decant {

/// The turn is on disk when this returns.
Task<Reply> take_turn(TurnState& turn, const Input& input);

/// Shows a stored turn again, with today's data, and makes it the head. With no id, the head
/// itself. Nothing if the visitor has no such turn.
Task<std::optional<Reply>> return_to(TurnState& turn, std::string id);

}  // namespace decant
