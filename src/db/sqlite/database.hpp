// A database in one SQLite file.
#pragma once

#include "db/database.hpp"

namespace decant {

std::unique_ptr<Database> sqlite_at(const Path& file);

/// In a temporary folder that goes when it is dropped. It starts as a copy of `original`, if that
/// is given and exists.
Result<std::unique_ptr<Database>> scratch_sqlite(Database* original);

}  // namespace decant
