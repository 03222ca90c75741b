// Which of a row's fields a visitor may have, when the row is not their own.
#pragma once

#include "spec/spec.hpp"

namespace decant {

/// The fields of a row that are neither shown nor exposed. None for the viewer's own row, or for
/// a record that is no row.
Strings private_fields(const Record& row, const Spec& spec);

/// Lists each row's private fields, at any depth, under `kWithheld`: templates and metadata still
/// see them, and JSON does not. `needed` are left out of the top row's list.
void withhold_private_fields(Value& value, const Spec& spec, const Strings& needed = {});

/// A row without its private fields.
Record disclosed(const Record& row, const Spec& spec);

}  // namespace decant
