#include "rows/row_file.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "rows/cells.hpp"
#include "spec/fault.hpp"

namespace decant {

namespace {

bool holds_json(const Path& file, std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  const std::string extension = lower(file.extension().string());
  return extension == ".json" || (extension != ".csv" && first != std::string_view::npos &&
                                  (text[first] == '[' || text[first] == '{'));
}

Result<Field> field_headed(const std::string& header, const Entity& entity) {
  const auto is_it = [key = header_key(header)](const std::string& name) {
    return header_key(name) == key;
  };
  if (is_it("id")) {
    return Field{"id"};
  }
  auto field = std::ranges::find_if(entity.fields, is_it, &Field::name);
  if (field == entity.fields.end()) {
    field = std::ranges::find_if(entity.fields, [&](const Field& one) {
      return is_it(one.label) || std::ranges::any_of(one.aliases, is_it);
    });
  }
  if (field == entity.fields.end()) {
    Strings names{"id"};
    std::ranges::transform(entity.fields, std::back_inserter(names), &Field::name);
    return Error{"bad_rows", fmt::format("{} has no field \"{}\": {}", entity.name,
                                         printable(header), suggest_among(header, names))};
  }
  return *field;
}

}  // namespace

Result<RowSource> read_row_source(const Path& file, const Strings& headers) {
  return row_source_of(file, TRY(read_bytes(file)), headers);
}

Result<RowSource> row_source_of(const Path& file, std::string_view bytes, const Strings& headers) {
  if (has(Strings{".xlsx", ".xls", ".ods", ".numbers", ".zip"}, lower(file.extension().string()))) {
    return Error{"bad_rows", "this kind of file cannot be read: save it as CSV, in UTF-8"};
  }
  const std::string text = TRY(decode_text(bytes, file));
  if (!holds_json(file, text)) {
    return TRY(Sheet::read(text, headers));
  }
  Value all = TRY(parse_json(text, JsonComments::allow));
  if (!all.is<Array>() || !std::ranges::all_of(all.array(), &Value::is<Record>)) {
    return Error{"bad_rows", "it must be an array of objects, one for each row"};
  }
  return std::move(*all.get<Array>());
}

Strings RowFile::headers_of(const Entity& entity) {
  Strings headers{"id"};
  std::ranges::transform(entity.fields, std::back_inserter(headers), &Field::name);
  for (const Field& field : entity.fields) {
    if (header_key(field.label) != header_key(field.name)) {
      headers.push_back(field.label);
    }
    headers.insert(headers.end(), field.aliases.begin(), field.aliases.end());
  }
  return headers;
}

Result<RowFile> RowFile::of(RowSource source, const Entity& entity, const Locale& locale) {
  RowFile file(std::move(source), locale);
  const auto* sheet = std::get_if<Sheet>(&file.source_);
  for (const std::string& header : sheet ? sheet->headers() : Strings()) {
    Field field = header.empty() ? Field() : TRY(field_headed(header, entity));
    if (!header.empty() && named(file.columns_, field.name)) {
      return Error{"bad_rows", fmt::format("two columns are named \"{}\"", field.name)};
    }
    file.columns_.push_back(std::move(field));
  }
  return file;
}

size_t RowFile::size() const {
  return std::visit([](const auto& rows) { return rows.size(); }, source_);
}

int RowFile::number(size_t row) const {
  const auto* sheet = std::get_if<Sheet>(&source_);
  return sheet ? sheet->number(row) : static_cast<int>(row + 1);
}

Result<Record> RowFile::values(size_t row) const {
  const auto* sheet = std::get_if<Sheet>(&source_);
  if (!sheet) {
    return std::get<Array>(source_)[row].record();
  }
  Record values;
  for (size_t column = 0; column < columns_.size(); ++column) {
    const Field& field = columns_[column];
    if (!field.name.empty()) {
      values.set(field.name, TRY(value_of_cell(field, sheet->cell(row, column), locale_)));
    } else if (!sheet->cell(row, column).empty()) {
      return Error{"bad_rows", fmt::format("column {} has a value but no header", column + 1)};
    }
  }
  return values;
}

Result<std::vector<FileRow>> read_row_file(const Path& file, const Entity& entity,
                                           const Locale& locale) {
  const RowFile all =
      TRY(RowFile::of(TRY(read_row_source(file, RowFile::headers_of(entity))), entity, locale));
  std::vector<FileRow> rows;
  for (size_t row = 0; row < all.size(); ++row) {
    Result<Record> values = all.values(row);
    if (!values) {
      return Error{"bad_rows", fmt::format("row {}: {}", all.number(row), values.error().message)};
    }
    rows.push_back({all.number(row), *std::move(values)});
  }
  return rows;
}

}  // namespace decant
