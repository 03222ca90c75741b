// A guest's row that meets one of the account's at sign-in.
#pragma once

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Deletes each row of the account that has a `unique` key in common with the row `id`, which is
/// newer. That row gains the twin's `merge` fields, and the references to it.
Result<> merge_twins(Transaction& transaction, const Spec& spec, const Entity& entity,
                     const std::string& id, std::string_view account);

}  // namespace decant
