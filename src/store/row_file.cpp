#include "store/row_file.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/pattern.hpp"
#include "base/sheet.hpp"
#include "base/text.hpp"
#include "spec/fault.hpp"

namespace decant {

namespace {

Result<std::vector<FileRow>> rows_in_json(const std::string& text) {
  const Value all = TRY(parse_json(text, JsonComments::allow));
  if (!all.is<Array>() || !std::ranges::all_of(all.array(), &Value::is<Record>)) {
    return Error{"bad_rows", "it must be an array of objects, one for each row"};
  }
  std::vector<FileRow> rows;
  for (const Value& row : all.array()) {
    rows.push_back({static_cast<int>(rows.size() + 1), row.record()});
  }
  return rows;
}

Value value_of_cell(const Type& type, std::string cell) {
  const bool structured =
      type.list || type.kind == Type::Kind::json || type.kind == Type::Kind::record;
  if (structured && !cell.empty()) {
    Result<Value> parsed = parse_json(cell);
    if (parsed && (!type.list || parsed->is<Array>())) {
      return *std::move(parsed);
    }
    return type.list ? Value(split(cell, '|')) : Value(cell);
  }
  if (type.kind == Type::Kind::money || type.kind == Type::Kind::number) {
    // Three digits after a comma could be thousands, and are left to be refused.
    if (const Result<bool> comma = matches_pattern(cell, R"(-?\d+,(\d{1,2}|\d{4,}))");
        comma && *comma) {
      std::ranges::replace(cell, ',', '.');
    }
  }
  return cell;
}

Result<std::vector<FileRow>> rows_in_sheet(const std::string& text, const Entity& entity) {
  std::vector<Field> known = entity.fields;
  known.push_back({"id"});
  Strings names;
  std::ranges::transform(known, std::back_inserter(names), &Field::name);
  const Sheet sheet = TRY(read_sheet(text, names));

  std::vector<const Field*> columns;
  for (const std::string& header : sheet.headers) {
    const auto field = std::ranges::find(known, header_key(header),
                                         [](const Field& one) { return header_key(one.name); });
    if (field == known.end()) {
      return Error{"bad_rows", fmt::format("{} has no field \"{}\": {}", entity.name, header,
                                           suggest_among(header, names))};
    }
    if (has(columns, &*field)) {
      return Error{"bad_rows", fmt::format("two columns are named \"{}\"", header)};
    }
    columns.push_back(&*field);
  }
  std::vector<FileRow> rows;
  for (const Sheet::Row& row : sheet.rows) {
    Record values;
    for (size_t i = 0; i < columns.size(); ++i) {
      values.set(columns[i]->name, value_of_cell(columns[i]->type, row.cells[i]));
    }
    rows.push_back({row.number, std::move(values)});
  }
  return rows;
}

}  // namespace

Result<std::vector<FileRow>> read_row_file(const Path& file, const Entity& entity) {
  const std::string text = TRY(read_text(file));
  return lower(file.extension().string()) == ".json" ? rows_in_json(text)
                                                     : rows_in_sheet(text, entity);
}

}  // namespace decant
