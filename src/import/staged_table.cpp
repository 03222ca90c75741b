#include "import/staged_table.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/timers.hpp"
#include "rows/totals.hpp"

namespace decant {

std::string stored_columns(const Entity& entity) {
  std::string columns = "id";
  for (const Field& field : entity.fields) {
    if (is_stored(field)) {
      columns.append(", \"").append(field.name).append("\"");
    }
  }
  return columns;
}

Record stored_row(const Entity& entity, Array& cells, const Locale& locale) {
  auto cell = cells.begin();
  Record row{{"id", *cell++}};
  for (const Field& field : entity.fields) {
    if (is_stored(field)) {
      row.set(field.name, from_column(field, std::move(*cell++), locale));
    }
  }
  return row;
}

// The last cell is `_sets`: null for a new row, and else a 1 for each field that is to be set.
Array staged_row(const Entity& entity, const std::string& id, const Record& values,
                 bool is_change) {
  Array cells{id};
  std::string sets;
  for (const Field& field : entity.fields) {
    if (is_stored(field)) {
      cells.push_back(to_column(field.type, values[field.name]));
      sets += values.contains(field.name) ? '1' : '0';
    }
  }
  cells.push_back(is_change ? Value(sets) : Value());
  return cells;
}

Result<> create_staged(Transaction& transaction, const Entity& entity, const std::string& table) {
  TRY(transaction.execute(
      fmt::format("CREATE TEMPORARY TABLE {} AS SELECT {}, id AS _sets FROM {} WHERE FALSE", table,
                  stored_columns(entity), table_of(entity.name))));
  return {};
}

Result<> add_staged(Transaction& transaction, const std::string& table,
                    const std::vector<Array>& rows) {
  Strings places;
  while (places.size() < rows[0].size()) {
    places.push_back(fmt::format("${}", places.size() + 1));
  }
  const std::string sql = fmt::format("INSERT INTO {} VALUES ({})", table, join(places, ", "));
  for (const Array& row : rows) {
    TRY(transaction.execute(sql, row));
  }
  return {};
}

Result<> check_unedited(Transaction& transaction, const Entity& entity, const std::string& table) {
  Strings differences;
  for (const Field& field : entity.fields) {
    if (is_stored(field)) {
      differences.push_back(
          fmt::format("(substr(s._sets, {1}, 1) = '1' AND (t.{0} <> s.{0} OR (t.{0} IS NULL) <> "
                      "(s.{0} IS NULL)))",
                      column_of(field.name), differences.size() + 1));
    }
  }
  const auto edited = TRY(transaction.query(
      fmt::format("SELECT t.id FROM {} AS s JOIN {} AS t ON t.id = s.id WHERE {} LIMIT 1", table,
                  table_of(entity.name), join(differences, " OR "))));
  if (!edited.empty()) {
    return Error{"conflict", fmt::format("{} {} was edited during the import, so nothing was "
                                         "imported: run it again",
                                         entity.name, printable(edited[0][0].text()))};
  }
  return {};
}

Result<> apply_staged(Transaction& transaction, const Spec& spec, const Entity& entity,
                      const std::string& table) {
  Strings assignments;
  for (const Field& field : entity.fields) {
    if (is_stored(field)) {
      assignments.push_back(
          fmt::format("{0} = CASE substr(s._sets, {1}, 1) WHEN '1' THEN s.{0} ELSE t.{0} END",
                      column_of(field.name), assignments.size() + 1));
    }
  }
  if (!assignments.empty()) {
    TRY(transaction.execute(
        fmt::format("UPDATE {} AS t SET {} FROM {} AS s WHERE s._sets IS NOT NULL AND t.id = s.id",
                    table_of(entity.name), join(assignments, ", "), table)));
  }
  TRY(transaction.execute(
      fmt::format("INSERT INTO {0} ({1}) SELECT {1} FROM {2} WHERE _sets IS NULL",
                  table_of(entity.name), stored_columns(entity), table)));
  transaction.announce({Change::Kind::row, entity.name});
  TRY(recount_totals(transaction, spec, entity));
  return set_timers(transaction, spec, entity);
}

Result<> drop_staged(const std::string& table, Transaction& transaction) {
  TRY(transaction.execute("DROP TABLE IF EXISTS " + table));
  return {};
}

}  // namespace decant
