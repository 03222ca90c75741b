// Importing a file whose columns are an entity's own fields.
#pragma once

#include "import/staging.hpp"
#include "rows/row_file.hpp"

namespace decant {

/// A row is matched by its `id`, or else by the fields of a `unique` key. A reference is the id of
/// a row that is there or in the file, or else names one row by a unique field or its title.
Result<> put_plain_rows(const RowFile& rows, const Entity& entity, Staging& staging);

}  // namespace decant
