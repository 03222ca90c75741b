// A visitor's own copy of their conversation.
#pragma once

#include "trail/visitors.hpp"

namespace decant {

/// `{head, turns, unmet, remembered}`, with the turns of every branch, oldest first.
Result<Value> describe_trail(Connection& connection, const Visitor& visitor);

}  // namespace decant
