#include "run/sql/report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/selection.hpp"
#include "run/compiled.hpp"
#include "run/sql/virtual_tables.hpp"

namespace decant {

namespace {

/// The ways in which SQL can read the clock.
constexpr std::array kClockWords{"'now'", "current_", "date()", "julianday()", "strftime"};

bool is_amount(const Type& type) {
  return type.kind == Type::Kind::money && !type.list;
}

Result<std::string> view_of(const Entity& entity, Selection& selection, double minor_in_major) {
  Strings columns{"t.id"};
  for (const Field& field : entity.fields) {
    const std::string value = TRY(selection.value(entity, field, {}));
    const std::string scale = is_amount(field.type) ? fmt::format(" / {:.1f}", minor_in_major) : "";
    columns.push_back(fmt::format("{}{} AS {}", value, scale, column_of(field.name)));
  }
  return fmt::format("\"{}\" AS NOT MATERIALIZED (SELECT {} {})", entity.name, join(columns, ", "),
                     TRY(selection.from(entity, {})));
}

Value as_parameter(const Value& value) {
  if (value["from"].truthy() && value["to"].truthy()) {
    return to_column({Type::Kind::daterange}, value);
  }
  return value.is<Money>() ? Value(value.number()) : value;
}

/// The field that `out` declares for a column, or else the one that it shows.
const Field* field_for(const Call& call, const std::string& column,
                       const std::optional<Field>& shown) {
  if (call.out && call.out->type.kind != Type::Kind::record) {
    return call.out->type.list ? nullptr : &*call.out;
  }
  const Field* declared = call.out ? named(call.out->type.fields, column) : nullptr;
  return declared || !shown ? declared : &*shown;
}

}  // namespace

Result<Value> run_report(const Call& call, const Record& args, DataHandle& data) {
  const Run& run = data.run();
  const Locale& locale = run.spec->business.locale;
  const SqlStatement& statement = run.calls->statements.at(call.name);
  const double minor_in_major = std::pow(10, locale.money_digits());
  for (const std::string& entity : statement.reads) {
    TRY(data.permit_read(entity));
  }
  if (const std::string text = lower(statement.text);
      std::ranges::any_of(kClockWords, [&](auto word) { return text.find(word) != text.npos; })) {
    data.mark_unrepeatable();
  }
  data.mark_unreplayable();  // A replay has no deadline, and no virtual tables.
  Selection selection(*run.spec, data.viewer());
  for (const std::string& name : statement.parameters) {
    selection.bind(as_parameter(args[name]));
  }
  Strings views;
  for (const std::string& entity : run.shape->reads) {
    views.push_back(TRY(view_of(*run.spec->entity(entity), selection, minor_in_major)));
  }
  const std::string sql =
      fmt::format("{}{} SELECT * FROM ({}) AS report LIMIT {}", views.empty() ? "" : "WITH ",
                  join(views, ", "), statement.text, kMostRows + 1);
  const Connection::Statement select{sql, selection.parameters, run.deadline, true};
  Connection& connection = data.connection();
  Result<Table> table = connection.is_sqlite()
                            ? connection.run(select)
                            : run_on_virtual_tables(connection, *run.spec, select);
  if (!table) {
    return Error{table.error().code, call.file + ": " + table.error().message};
  }
  if (std::ssize(table->rows) > kMostRows) {
    return Error{"too_many_rows",
                 fmt::format("{}: over {} rows; add a LIMIT", call.file, kMostRows)};
  }
  data.count_rows(table->rows.size());

  const bool bare = call.out && call.out->type.kind != Type::Kind::record;
  Array rows;
  for (Array& cells : table->rows) {
    Record row;
    for (size_t i = 0; i < cells.size(); ++i) {
      const Field* field = field_for(call, table->columns[i], statement.columns[i]);
      if (field && is_amount(field->type) && cells[i].is_number()) {
        cells[i] = std::llround(cells[i].number() * minor_in_major);
      }
      row.set(table->columns[i], field ? from_column(*field, cells[i], locale) : cells[i]);
    }
    rows.push_back(bare ? row.begin()->second : Value(std::move(row)));
  }
  return call.out && !call.out->type.list ? Value(rows).at("0") : Value(std::move(rows));
}

}  // namespace decant
