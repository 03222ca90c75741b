// The defaults that are worked out each time: today, now, me, the next number and a template.
#pragma once

#include "rows/rows.hpp"

namespace decant {

/// The viewer's email, or for a reference the one row that has it. Null if there is none.
Result<Value> viewers_own(Connection& connection, const Spec& spec, const Field& field,
                          const Viewer& viewer);

/// For `=today`, `=now` and `=me`. Null for any other field.
Result<Value> fresh_value(Connection& connection, const Spec& spec, const Field& field,
                          const Viewer& viewer, Instant now);

/// Gives each such field that the values lack its default.
Result<> add_fresh_values(Connection& connection, const Spec& spec,
                          const std::vector<Field>& fields, const Viewer& viewer, Instant now,
                          Record& values);

/// One above the highest that any row has had, and at least the field's `min`.
Result<int64_t> next_number(Connection& connection, const Entity& entity, const Field& field);
/// So that the number is not given again once its row is gone.
Result<> note_number(Connection& connection, const Entity& entity, const Field& field,
                     int64_t number);

/// Fills in each field with a `template` that the values lack.
void add_worded_values(const Entity& entity, const Locale& locale, Record& values);

}  // namespace decant
