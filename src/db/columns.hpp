// How an entity lies in its table: the names, and each type's stored form.
#pragma once

#include <string>

#include "spec/spec.hpp"

namespace decant {

/// Quoted. Beside a column for each stored field, the table has `id`, `_owner` and `_created`.
std::string table_of(std::string_view entity);
std::string column_of(std::string_view field);

inline bool is_stored(const Field& field) {
  return field.from.kind == Derivation::Kind::none;
}

/// "BIGINT", "DOUBLE PRECISION" or "TEXT".
std::string_view column_type(const Type& type);

/// A range is "from/to", so that it sorts and can be cut. Lists and records are JSON.
Value to_column(const Type& type, const Value& value);
Value from_column(const Field& field, Value cell, const Locale& locale);

}  // namespace decant
