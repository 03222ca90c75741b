// The components that a pour is made of, described for a client that renders it itself.
#pragma once

#include "base/value.hpp"

namespace decant {

/// json-render's catalogue, `{components, actions}`, with each component's props as JSON Schema.
Value component_catalog();

}  // namespace decant
