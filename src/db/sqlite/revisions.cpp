#include "db/sqlite/revisions.hpp"

#include <set>
#include <utility>

namespace decant {

Result<> Revisions::count(Transaction& transaction) {
  std::set<std::string> entities;
  for (const Change& change : transaction.changes()) {
    if (change.kind == Change::Kind::row) {
      entities.insert(change.subject);
    }
  }
  for (const std::string& entity : entities) {
    const auto bumped = TRY(transaction.query(
        R"(INSERT INTO decant (name, value) VALUES ('revision ' || $1, '1')
           ON CONFLICT (name) DO UPDATE SET value = CAST(decant.value AS BIGINT) + 1
           RETURNING CAST(value AS BIGINT))",
        {entity}));
    const int64_t revision = bumped[0][0].integer();
    if (std::exchange(seen_[entity], revision) != revision - 1) {
      transaction.announce({Change::Kind::row, entity});
    }
  }
  return {};
}

std::vector<Change> Revisions::outside_changes(Connection& connection) {
  // A failure loses nothing, since the next look compares with the same counters.
  const auto rows = connection.query(
      "SELECT substr(name, 10), CAST(value AS BIGINT) FROM decant WHERE name LIKE 'revision %'");
  std::vector<Change> changes;
  for (const Array& row : rows ? *rows : std::vector<Array>()) {
    if (std::exchange(seen_[row[0].text()], row[1].integer()) != row[1].integer()) {
      changes.push_back({Change::Kind::row, row[0].text()});
    }
  }
  return changes;
}

}  // namespace decant
