#include "db/database.hpp"

#include "db/postgres/database.hpp"
#include "db/sqlite/database.hpp"

namespace decant {

bool is_url(const std::string& location) {
  return location.find("://") != std::string::npos;
}

Result<std::unique_ptr<Database>> database_at(const std::string& location) {
  return is_url(location) ? postgres_at(location) : sqlite_at(location);
}

Result<std::unique_ptr<Database>> scratch_database(const std::string& beside) {
  return is_url(beside) ? scratch_postgres(beside) : scratch_sqlite(nullptr);
}

}  // namespace decant
