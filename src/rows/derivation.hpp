// Derived fields, worked out from one read of the children rather than from a subquery each.
#pragma once

#include "rows/selection.hpp"

namespace decant {

/// Whether it shares its children with another derived field. One alone is left to the database,
/// which need not hand over every child to count them.
bool is_derived_together(const Entity& entity, const Field& field);

/// Sets each such field of the rows to what `Selection::value` would give under `where`.
Result<> derive_together(Connection& connection, const Spec& spec, const Entity& entity,
                         const Viewer& viewer, const Record& where, std::vector<Record>& rows);

}  // namespace decant
