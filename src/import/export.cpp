#include "import/export.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/sheet.hpp"
#include "db/columns.hpp"
#include "import/baseline.hpp"
#include "import/staged_table.hpp"
#include "rows/cells.hpp"
#include "rows/rows.hpp"

namespace decant {

namespace {

constexpr int64_t kRowsExportedTogether = 1000;

/// A page at a time, by position rather than offset, so that the cost grows linearly.
Result<> each_row(Connection& connection, const Spec& spec, const Entity& entity,
                  const std::function<void(Record&)>& take) {
  const std::string page =
      fmt::format("SELECT _created, id FROM {} WHERE _created > $1 ORDER BY _created LIMIT $2",
                  table_of(entity.name));
  Rows rows(connection, spec, entity, {.reach = {.across = true, .hidden = true}});
  for (int64_t last = 0;;) {
    Array ids;
    for (Array& cells : TRY(connection.query(page, {last, kRowsExportedTogether}))) {
      last = cells[0].integer();
      ids.push_back(std::move(cells[1]));
    }
    if (ids.empty()) {
      return {};
    }
    for (Record& row : TRY(rows.list({.where = {{"id", ids}}}))) {
      take(row);
    }
  }
}

Result<> write_csv(Connection& connection, const Spec& spec, const Entity& entity,
                   const std::function<void(std::string_view)>& write) {
  std::vector<Field> columns = entity.fields;
  columns.insert(columns.begin(), Field{"id"});
  Strings cells;
  for (const Field& column : columns) {
    cells.push_back(column.name);
  }
  write(sheet_line(cells));
  return each_row(connection, spec, entity, [&](const Record& row) {
    for (size_t at = 0; at < columns.size(); ++at) {
      cells[at] = cell_of_value(columns[at].type, row[columns[at].name]);
    }
    write(sheet_line(cells));
  });
}

Result<> write_json(Connection& connection, const Spec& spec, const Entity& entity,
                    const std::function<void(std::string_view)>& write) {
  bool first = true;
  TRY(each_row(connection, spec, entity, [&](Record& row) {
    row.erase("_entity");
    row.erase("_title");
    write((std::exchange(first, false) ? "[\n" : ",\n") + to_json(std::move(row)));
  }));
  write(first ? "[]\n" : "\n]\n");
  return {};
}

}  // namespace

Result<> export_rows(Store& store, const Spec& spec, const Entity& entity, ExportAs form,
                     const std::function<void(std::string_view)>& write) {
  return store.read([&](Connection& connection) {
    return (form == ExportAs::csv ? write_csv : write_json)(connection, spec, entity, write);
  });
}

Result<> record_export(Store& exported, Store& live, const Spec& spec, const Entity& entity) {
  const std::string page =
      fmt::format("SELECT {}, _created FROM {} WHERE _created > $1 ORDER BY _created LIMIT {}",
                  stored_columns(entity), table_of(entity.name), kRowsSetAsideTogether);
  for (int64_t last = 0;;) {
    std::vector<Record> rows;
    TRY(exported.read([&](Connection& connection) -> Result<> {
      for (Array& cells : TRY(connection.query(page, {last}))) {
        last = cells.back().integer();
        rows.push_back(stored_row(entity, cells, spec.business.locale));
      }
      return {};
    }));
    if (rows.empty()) {
      return {};
    }
    TRY(live.write([&](Transaction& transaction) -> Result<> {
      for (const Record& row : rows) {
        Baseline baseline = TRY(Baseline::read(transaction, entity, row["id"].text()));
        if (baseline.add_export(row)) {
          TRY(save_baselines(transaction, "VALUES ($1, $2, $3)", baseline.cells()));
        }
      }
      return {};
    }));
  }
}

}  // namespace decant
