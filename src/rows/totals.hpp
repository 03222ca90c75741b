// Entities whose rows are sums of other rows, kept in step by the write that changes those rows.
#pragma once

#include <functional>

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Whether the entity holds totals, and that field is one of the sums.
bool is_kept_sum(const Entity& entity, std::string_view field);

/// Runs `change`, which inserts, updates or deletes that one row, and carries the difference into
/// each entity of totals that depends on it.
Result<> keeping_totals(Transaction& transaction, const Spec& spec, const Entity& entity,
                        const std::string& id, const std::function<Result<>()>& change);

/// Counts again, from nothing, the totals that depend on an entity whose rows were changed in bulk.
Result<> recount_totals(Transaction& transaction, const Spec& spec, const Entity& changed);

/// Counts again each entity of totals that is new, or whose declaration or tables have changed.
Result<> fit_totals(Transaction& transaction, const Spec& spec);

}  // namespace decant
