#include "db/transfer.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "db/layout.hpp"
#include "db/own_tables.hpp"

namespace decant {

namespace {

constexpr size_t kCellsMovedTogether = 600;

struct TableCopy {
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

Result<int64_t> copy_rows(Connection& from, Connection& to, const TableCopy& copy) {
  const std::string key = join(copy.key, ", ");
  const std::string columns = join(copy.columns, ", ");
  // By position, since a key's column is selected twice.
  Strings positions;
  while (positions.size() < copy.key.size()) {
    positions.push_back(std::to_string(positions.size() + 1));
  }
  int64_t copied = 0;
  for (Array last;;) {
    const std::string after =
        last.empty() ? "TRUE" : fmt::format("({}) > {}", key, places(1, last.size()));
    auto rows =
        TRY(from.query(fmt::format("SELECT {0}, {1} FROM {2} WHERE {3} ORDER BY {4} LIMIT {5}", key,
                                   columns, copy.table, after, join(positions, ", "),
                                   1 + (kCellsMovedTogether / copy.columns.size())),
                       last));
    if (rows.empty()) {
      return copied;
    }
    Array cells;
    Strings values;
    for (const Array& row : rows) {
      values.push_back(places(cells.size() + 1, copy.columns.size()));
      last.assign(row.begin(), row.begin() + std::ssize(copy.key));
      cells.insert(cells.end(), row.begin() + std::ssize(copy.key), row.end());
    }
    copied += TRY(to.execute(
        fmt::format("INSERT INTO {} ({}) VALUES {}", copy.table, columns, join(values, ", ")),
        cells));
  }
}

Result<int64_t> copy_own_table(Connection& from, Connection& to, const FormatStep& step) {
  const std::string sql = fmt::format("SELECT * FROM {} WHERE FALSE", step.table);
  return copy_rows(from, to,
                   {std::string(step.table), split(step.key, ' '),
                    TRY(from.run({sql, {}, Deadline(), true})).columns});
}

/// `_created` is left for the new table to count, in the same order.
Result<int64_t> copy_entity(Connection& from, Connection& to, const std::string& entity,
                            const Value& known) {
  TRY(create_table(to, entity, known));
  TableCopy copy{table_of(entity), {"_created"}, {"id", "_owner"}};
  for (const auto& [name, form] : known["columns"].record()) {
    copy.columns.push_back(column_of(name));
  }
  return copy_rows(from, to, copy);
}

}  // namespace

Result<int64_t> transfer_all(Database& from, Database& to) {
  const auto source = TRY(from.connect(Database::Access::read));
  TRY(source->begin(Purpose::read));
  const int64_t format = TRY(recorded_format(*source));

  const auto target = TRY(to.connect(Database::Access::write));
  TRY(target->begin(Purpose::reshape));
  Transaction transaction(*target);
  if (TRY(fit_format(transaction, format)) > 0) {
    return Error{"not_empty",
                 fmt::format("{} holds an application already: give an empty one", to.name())};
  }
  TRY(transaction.execute("DELETE FROM decant"));
  int64_t rows = 0;
  for (const FormatStep& step : kFormatSteps) {
    if (!step.table.empty() && step.format <= format) {
      rows += TRY(copy_own_table(*source, transaction, step));
    }
  }
  for (const auto& [entity, known] : TRY(known_tables(*source))) {
    rows += TRY(copy_entity(*source, transaction, entity, known));
  }
  TRY(target->commit(transaction));
  return rows;
}

}  // namespace decant
