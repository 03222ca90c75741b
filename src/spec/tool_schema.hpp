// A shape as a tool, for a model that calls it.
#pragma once

#include "spec/spec.hpp"

namespace decant {

/// Whether a model could give all that it needs, which a file is not.
bool suits_a_tool(const Shape& shape);

/// The JSON Schema of an object with these fields, but for files. `required` lists those that are.
Record object_schema(const std::vector<Field>& fields, const Locale& locale);

}  // namespace decant
