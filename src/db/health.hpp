// Whether the database can take a turn, found by having it take as much.
#pragma once

#include "db/connection.hpp"

namespace decant {

/// Leaves the data as it was, but the commit must put more on the disk than a turn's does.
Result<> trial_write(Transaction& transaction);

}  // namespace decant
