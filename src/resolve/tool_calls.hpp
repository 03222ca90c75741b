// A remote model's calls as requests, with their words tied to rows as a visitor's are.
#pragma once

#include "interpret/remote_model.hpp"
#include "resolve/choice.hpp"

namespace decant {

/// There must be at least one call.
Result<Understanding> resolve_calls(const Chooser& chooser, const std::vector<ToolCall>& calls);

}  // namespace decant
