// Transactions on PostgreSQL, and the changes that cross between nodes by LISTEN and NOTIFY.
#pragma once

#include "db/database.hpp"

namespace decant {

/// `settings` is SQL for each new connection. A link that writes makes the schema ready.
Result<std::unique_ptr<Link>> link_to_postgres(const std::string& url, const std::string& settings,
                                               Database::Access access);

}  // namespace decant
