#include "db/transfer.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "db/layout.hpp"
#include "db/own_tables.hpp"

namespace decant {

namespace {

constexpr size_t kCellsMovedTogether = 600;

struct Cargo {
  std::string table;
  Strings key;  ///< The order of the rows. Each page starts after the last one's key.
  Strings columns;
};

std::string places(size_t first, size_t count) {
  Strings all;
  while (all.size() < count) {
    all.push_back(fmt::format("${}", first + all.size()));
  }
  return "(" + join(all, ", ") + ")";
}

Result<int64_t> carry(Connection& from, Connection& to, const Cargo& cargo) {
  const std::string key = join(cargo.key, ", ");
  const std::string columns = join(cargo.columns, ", ");
  int64_t carried = 0;
  for (Array last;;) {
    const std::string after =
        last.empty() ? "TRUE" : fmt::format("({}) > {}", key, places(1, last.size()));
    auto rows = TRY(
        from.query(fmt::format("SELECT {0}, {1} FROM {2} WHERE {3} ORDER BY {4} LIMIT {5}", key,
                               columns, cargo.table, after, cargo.key.size() == 1 ? "1" : "1, 2",
                               1 + (kCellsMovedTogether / cargo.columns.size())),
                   last));
    if (rows.empty()) {
      return carried;
    }
    Array cells;
    Strings values;
    for (const Array& row : rows) {
      values.push_back(places(cells.size() + 1, cargo.columns.size()));
      last.assign(row.begin(), row.begin() + std::ssize(cargo.key));
      cells.insert(cells.end(), row.begin() + std::ssize(cargo.key), row.end());
    }
    carried += TRY(to.execute(
        fmt::format("INSERT INTO {} ({}) VALUES {}", cargo.table, columns, join(values, ", ")),
        cells));
  }
}

Result<int64_t> carry_own(Connection& from, Connection& to, const OwnTable& table) {
  const std::string sql = fmt::format("SELECT * FROM {} WHERE FALSE", table.name);
  return carry(from, to,
               {std::string(table.name), split(table.key, ' '),
                TRY(from.run({sql, {}, Deadline(), true})).columns});
}

/// `_created` is left for the new table to count, in the same order.
Result<int64_t> carry_entity(Connection& from, Connection& to, const std::string& entity,
                             const Value& known) {
  TRY(create_table(to, entity, known));
  Cargo cargo{table_of(entity), {"_created"}, {"id", "_owner"}};
  for (const auto& [name, form] : known["columns"].record()) {
    cargo.columns.push_back(column_of(name));
  }
  return carry(from, to, cargo);
}

}  // namespace

Result<int64_t> transfer_all(Database& from, Database& to) {
  const auto source = TRY(from.connect(Database::Access::read));
  TRY(source->begin(Purpose::read));
  TRY(check_format(*source));

  const auto target = TRY(to.connect(Database::Access::write));
  TRY(target->begin(Purpose::reshape));
  Transaction transaction(*target);
  if (!TRY(fit_format(transaction))) {
    return Error{"not_empty",
                 fmt::format("{} holds an application already: give an empty one", to.name())};
  }
  TRY(transaction.execute("DELETE FROM decant"));
  int64_t rows = 0;
  for (const OwnTable& table : kOwnTables) {
    rows += TRY(carry_own(*source, transaction, table));
  }
  for (const auto& [entity, known] : TRY(known_tables(*source))) {
    rows += TRY(carry_entity(*source, transaction, entity, known));
  }
  TRY(target->commit(transaction));
  return rows;
}

}  // namespace decant
