// Picking a computed row on screen, such as a free slot, by its place or its words.
#pragma once

#include "resolve/binding.hpp"

namespace decant {

/// The action of the one row that the words pick, which it takes. Null if they pick none, several,
/// or a row whose action is for another shape.
const RowAction* take_action(Binding& binding);

}  // namespace decant
