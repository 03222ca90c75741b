#include "db/layout.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/column_changes.hpp"
#include "db/columns.hpp"
#include "db/own_tables.hpp"

namespace decant {

namespace {

/// 0 for a new database.
Result<int64_t> recorded_format(Connection& connection) {
  const auto rows = TRY(connection.query("SELECT value FROM decant WHERE name = 'format'"));
  return rows.empty() ? 0 : TRY(parse_json(rows[0][0].text())).integer();
}

Result<> write_fact(Connection& connection, std::string_view name, const Value& value) {
  TRY(connection.execute(R"(INSERT INTO decant (name, value) VALUES ($1, $2)
                            ON CONFLICT (name) DO UPDATE SET value = excluded.value)",
                         {name, to_json(value)}));
  return {};
}

}  // namespace

Result<> check_format(Connection& connection) {
  if (const int64_t format = TRY(recorded_format(connection)); format > kFormatVersion) {
    return Error{
        "newer_format",
        fmt::format("the database has format {}, and this Decant reads up to {}: upgrade it",
                    format, kFormatVersion)};
  }
  return {};
}

Result<bool> fit_format(Connection& connection) {
  TRY(connection.execute(kOwnTables[0].definition));
  TRY(check_format(connection));
  if (TRY(recorded_format(connection)) > 0) {
    return false;
  }
  for (const OwnTable& table : kOwnTables) {
    TRY(connection.execute(table.definition));
  }
  for (const std::string_view index : kOwnIndexes) {
    TRY(connection.execute(index));
  }
  TRY(write_fact(connection, "format", kFormatVersion));
  return true;
}

Result<Record> known_tables(Connection& connection) {
  Record tables;
  for (const Array& row : TRY(connection.query(
           "SELECT substr(name, 8), value FROM decant WHERE name LIKE 'entity %' ORDER BY name"))) {
    tables.set(row[0].text(), TRY(parse_json(row[1].text())));
  }
  return tables;
}

Result<> record_table(Connection& connection, const std::string& entity, const Value& known) {
  return write_fact(connection, "entity " + entity, known);
}

Result<> forget_table(Connection& connection, const std::string& entity) {
  TRY(connection.execute("DELETE FROM decant WHERE name = $1", {"entity " + entity}));
  return {};
}

Result<> create_table(Connection& connection, const std::string& entity, const Value& known) {
  Strings columns{"_created INTEGER PRIMARY KEY", "id TEXT NOT NULL UNIQUE", "_owner TEXT"};
  for (const auto& [name, form] : known["columns"].record()) {
    columns.push_back(
        fmt::format("{} {}", column_of(name), column_type(type_of_form(form.text()))));
  }
  TRY(connection.execute(
      fmt::format("CREATE TABLE {} ({})", table_of(entity), join(columns, ", "))));
  for (const auto& [name, sql] : known["indexes"].record()) {
    TRY(connection.execute(sql.text()));
  }
  return {};
}

}  // namespace decant
