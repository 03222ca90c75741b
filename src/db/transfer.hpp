// Copying everything that one database holds into another, of either kind.
#pragma once

#include "db/database.hpp"

namespace decant {

/// One snapshot of `from`, all or nothing, into a database that no application has opened. It needs
/// no spec, and the copy keeps the format of the original. Gives the number of rows.
Result<int64_t> transfer_all(Database& from, Database& to);

}  // namespace decant
