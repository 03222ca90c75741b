// Proving at load that an `sql` call is one SELECT over entities, and nothing else.
#pragma once

#include <vector>

#include "spec/fault.hpp"
#include "spec/spec.hpp"

namespace decant {

struct SqlStatement {
  std::string text;    ///< Without comments, and with `$1`, `$2`... for...
  Strings parameters;  ///< ...these names.
  Strings reads;       ///< Entities.
  /// For each column, the field that it shows unchanged, if it does.
  std::vector<std::optional<Field>> columns;
};

/// Prepares the query on an empty database that holds only the entities, under their own names.
Result<SqlStatement, Fault> compile_sql(const Call& call, const Spec& spec);

}  // namespace decant
