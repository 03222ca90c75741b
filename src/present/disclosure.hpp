// Which of a row's fields a visitor may have, when the row is not their own.
#pragma once

#include "spec/spec.hpp"

namespace decant {

/// Lists the fields that are neither in `show` nor exposed under each row's `kWithheld`, at any
/// depth. Templates and metadata still see them, and JSON does not. `needed` are left out of the
/// top row's list.
void withhold_private_fields(Value& value, const Spec& spec, const Strings& needed = {});

/// Whether the spec names the field among those that are shown or exposed.
bool is_declared_public(const Entity& entity, const std::string& field);

/// For a row whose facts go on the screen: withholds nothing if those are all its fields.
Value with_facts_shown(Value row, const Spec& spec);

/// What a confirmation may show of a row.
Record disclosed(const Record& row, const Spec& spec);

}  // namespace decant
