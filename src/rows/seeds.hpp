// The rows that an application starts with: seed/<entity>.json or .csv.
#pragma once

#include <vector>

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// The error, `bad_seed`, names the file and the row.
Result<> load_seeds(Transaction& transaction, const Spec& spec,
                    const std::vector<const Entity*>& entities);

}  // namespace decant
