// How one process learns of the rows that another changed: a counter for each entity.
#pragma once

#include <map>

#include "db/connection.hpp"

namespace decant {

class Revisions {
 public:
  /// Bumps the counter of each entity whose rows the transaction changed, and announces those that
  /// another process has bumped meanwhile.
  Result<> count(Transaction& transaction);

  /// A change of any number of rows for each entity that another process has changed since.
  std::vector<Change> outside_changes(Connection& connection);

 private:
  std::map<std::string, int64_t> seen_;
};

}  // namespace decant
