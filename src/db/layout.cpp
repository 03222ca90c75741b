#include "db/layout.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/column_changes.hpp"
#include "db/columns.hpp"
#include "db/own_tables.hpp"

namespace decant {

Result<Value> read_fact(Connection& connection, std::string_view name) {
  const auto rows = TRY(connection.query("SELECT value FROM decant WHERE name = $1", {name}));
  return rows.empty() ? Value() : parse_json(rows[0][0].text());
}

Result<> write_fact(Connection& connection, std::string_view name, const Value& value) {
  TRY(connection.execute(R"(INSERT INTO decant (name, value) VALUES ($1, $2)
                            ON CONFLICT (name) DO UPDATE SET value = excluded.value)",
                         {name, to_json(value)}));
  return {};
}

Result<int64_t> recorded_format(Connection& connection) {
  const Value recorded = TRY(read_fact(connection, "format"));
  const int64_t format = recorded.is_null() ? 0 : recorded.integer();
  if (format > kFormatVersion) {
    return Error{
        "newer_format",
        fmt::format("the database has format {}, and this Decant reads up to {}: upgrade it",
                    format, kFormatVersion)};
  }
  return format;
}

Result<int64_t> fit_format(Connection& connection, std::optional<int64_t> wanted) {
  // The first step makes the table that records the format, if it is not there.
  TRY(connection.execute(kFormatSteps.front().sql));
  const int64_t had = TRY(recorded_format(connection));
  const int64_t format = wanted.value_or(kFormatVersion);
  if (had < format) {
    for (const FormatStep& step : kFormatSteps) {
      if (step.format > had && step.format <= format) {
        TRY(connection.execute(step.sql));
      }
    }
    TRY(write_fact(connection, "format", format));
  }
  return had;
}

Result<std::optional<int>> recorded_money_digits(Connection& connection,
                                                 const std::string& currency) {
  const Value digits = TRY(read_fact(connection, "digits " + currency));
  return digits.is_null() ? std::nullopt : std::optional(static_cast<int>(digits.integer()));
}

Result<> record_money_digits(Connection& connection, const Locale& locale) {
  const std::optional<int> recorded = TRY(recorded_money_digits(connection, locale.currency()));
  if (recorded && *recorded != locale.money_digits()) {
    return Error{"money_digits",
                 fmt::format("the database keeps {} with {} decimal places, not {}: start again",
                             locale.currency(), *recorded, locale.money_digits())};
  }
  return recorded ? Result<>()
                  : write_fact(connection, "digits " + locale.currency(), locale.money_digits());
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
