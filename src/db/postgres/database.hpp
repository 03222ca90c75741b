// A database in one schema of PostgreSQL: the first on the connection's search path.
#pragma once

#include "db/database.hpp"

namespace decant {

/// `url` is as libpq reads it. No error repeats it, since it may hold a password.
Result<std::unique_ptr<Database>> postgres_at(const std::string& url);

/// In a new schema that goes when it is dropped.
Result<std::unique_ptr<Database>> scratch_postgres(const std::string& url);

}  // namespace decant
