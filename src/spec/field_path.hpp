// A stored field, named from an entity as "field" or as "reference.field".
#pragma once

#include "spec/spec.hpp"

namespace decant {

struct FieldPath {
  const Field* reference = nullptr;  ///< Null for a field of the entity itself.
  const Entity* holder = nullptr;    ///< The entity that has `field`.
  const Field* field = nullptr;      ///< Null if the path leads to no stored field.
};

FieldPath follow_field_path(const Spec& spec, const Entity& entity, std::string_view path);

}  // namespace decant
