// Taking in the files that came with a form.
#pragma once

#include "plan/input.hpp"
#include "turn/state.hpp"

namespace decant {

/// Stores each that its argument takes, and puts its address among the input's arguments, or else
/// why it was turned down. Nothing is stored for a shape that the visitor may not use.
Task<> receive_uploads(TurnState& turn, Input& input);

/// The largest file that any shape which this visitor may use takes. 0 if none takes one.
int64_t largest_upload(const Spec& spec, const Identity& identity);

}  // namespace decant
