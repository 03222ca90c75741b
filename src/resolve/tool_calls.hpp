// A remote model's calls as requests, with their words tied to rows as a visitor's are.
#pragma once

#include "interpret/remote_model.hpp"
#include "resolve/choice.hpp"

namespace decant {

/// The row or the facet's value that the words name, as a visitor's would. Null if they name none.
Result<Value> value_named(const Chooser& chooser, const Shape& shape, const Field& field,
                          const std::string& words);

/// There must be at least one call.
Result<Understanding> resolve_calls(const Chooser& chooser, const std::vector<ToolCall>& calls);

}  // namespace decant
