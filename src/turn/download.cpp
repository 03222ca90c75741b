#include "turn/download.hpp"

#include <fmt/core.h>

#include <set>

#include "base/sheet.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "present/table.hpp"
#include "rows/cells.hpp"
#include "run/data_handle.hpp"
#include "run/parts.hpp"

namespace decant {
namespace {

constexpr int64_t kMostRowsForStaff = 250'000;

class CsvTable {
 public:
  CsvTable(Connection& connection, const Spec& spec, const Shape& shape)
      : connection_(connection), spec_(spec), shape_(shape) {}

  Result<> add(const Array& rows) {
    TRY(text_.empty() ? begin(rows) : Result<>());
    Strings cells(columns_.size());
    for (const Value& row : rows) {
      std::ranges::transform(columns_, cells.begin(),
                             [&](const TableColumn& column) { return cell(column, row); });
      text_ += sheet_line(cells);
    }
    return {};
  }

  /// A spreadsheet takes anything but ASCII for UTF-8 only after a byte-order mark.
  std::string finish() && {
    const bool is_ascii =
        std::ranges::all_of(text_, [](unsigned char byte) { return byte < 0x80; });
    return is_ascii ? std::move(text_) : "\xEF\xBB\xBF" + text_;
  }

 private:
  Result<> begin(const Array& rows) {
    columns_ =
        shape_.managed ? std::vector<TableColumn>{{"id", "id"}} : columns_of(spec_, shape_, rows);
    for (const std::string& name : shape_.managed ? shape_.managed->shown : Strings()) {
      const Field* field = named(spec_.entity(shape_.managed->entity)->fields, name);
      columns_.push_back({name, name, field});
      TRY(note_unique_titles(*field));
    }
    Strings labels;
    std::ranges::transform(columns_, std::back_inserter(labels),
                           [](const TableColumn& column) { return as_inert_cell(column.label); });
    text_ = sheet_line(labels);
    return {};
  }

  /// A title stands for a row only if an import would find that row by it.
  Result<> note_unique_titles(const Field& field) {
    const Entity* target = field.type.list ? nullptr : spec_.entity(field.type.entity);
    const Field* title = target ? named(target->fields, target->title) : nullptr;
    if (title && title->type.kind == Type::Kind::string && !title->type.list) {
      std::set<std::string>& titles = unique_titles_[field.name];
      for (const Array& row : TRY(connection_.query(
               fmt::format("SELECT {0} FROM {1} AS t WHERE NOT EXISTS (SELECT 1 FROM {1} WHERE id "
                           "= t.{0}) GROUP BY {0} HAVING count(*) = 1",
                           column_of(title->name), table_of(target->name))))) {
        titles.insert(row[0].text());
      }
    }
    return {};
  }

  std::string cell(const TableColumn& column, const Value& row) {
    const Value& value = row[column.name];
    if (const std::string& title = row["_titles"][column.name].text();
        !title.empty() && (!shape_.managed || unique_titles_[column.name].contains(title))) {
      return as_inert_cell(title);
    }
    const bool is_nested = value.is<Array>() || value.is<Record>();
    return !column.field && is_nested
               ? as_inert_cell(spec_.business.locale.display(value))
               : cell_of_value(column.field ? column.field->type : Type(), value);
  }

  Connection& connection_;
  const Spec& spec_;
  const Shape& shape_;
  std::vector<TableColumn> columns_;
  std::map<std::string, std::set<std::string>> unique_titles_;
  std::string text_;
};

}  // namespace

Result<std::string> download_table(Pass& pass, const std::string& name, const Record& args) {
  const Spec& spec = pass.dialogue.spec;
  const Shape* shape = spec.shape(name);
  if (!shape || shape->layout == Layout::rows || !pass.dialogue.may_use(*shape)) {
    return Error{"not_found", "there is no such table, or it is not open to you"};
  }
  Filling filling = TRY(pass.filler(*shape).fill({}, args));
  if (!filling.complete()) {
    const Value& error = filling.draft.errors[filling.missing[0]];
    return Error{"invalid", error.truthy()
                                ? error.text()
                                : spec.message("manage.needed", {{"field", filling.missing[0]}})};
  }
  const int64_t most = shape->for_staff ? kMostRowsForStaff : kMostRows;
  CsvTable table(pass.connection, spec, *shape);
  for (int64_t page = 1;; ++page) {
    filling.args.merge(named(shape->input, "page") ? Record{{"page", page}} : Record());
    Run run = pass.run_of(*shape, filling.args);
    run.page_size = named(shape->input, "page") ? kMostRows : 0;
    Outcome outcome = pass.read_steps(run);
    TRY(add_titles(pass.connection, run, outcome));
    const Value answer = TRY(std::move(outcome.answer));
    if (run.page_size > 0 && answer["total"].integer() > most) {
      return Error{"too_many_rows", spec.message("table.too_long", {{"count", most}})};
    }
    TRY(table.add(rows_in(answer)));
    if (run.page_size == 0 || answer["size"].integer() <= 0 ||
        page * answer["size"].integer() >= answer["total"].integer()) {
      return std::move(table).finish();
    }
    pass.connection.row_cache()->clear();
  }
}

}  // namespace decant
