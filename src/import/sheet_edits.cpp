#include "import/sheet_edits.hpp"

#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace decant {

std::span<const EmbeddedFile> embedded_import_words();

namespace {

constexpr std::string_view kSheetDigits = "0123456789";

bool is_word_for_total(std::string_view cell) {
  const std::string key = header_key(cell);
  return !key.empty() &&
         std::ranges::any_of(split(embedded_import_words()[0].bytes, '\n'),
                             [&](const std::string& word) { return header_key(word) == key; });
}

/// A word such as "Total", and then only figures or formulas.
bool is_row_of_totals(const Sheet& sheet, size_t row) {
  bool labelled = false;
  for (size_t column = 0; column < sheet.headers().size(); ++column) {
    const std::string_view cell = sheet.cell(row, column);
    if (cell.empty()) {
      continue;
    }
    const bool is_figure = cell.starts_with('=') || cell.find_first_of(kSheetDigits) != cell.npos;
    if (std::exchange(labelled, true) ? !is_figure : !is_word_for_total(cell)) {
      return false;
    }
  }
  return labelled;
}

/// `{n}` stands for the number in a header such as "Attribute 2 name".
Value header_to_read(const std::string& header, const Record& columns) {
  const size_t first = std::min(header.find_first_of(kSheetDigits), header.size());
  const std::string number =
      header.substr(first, header.find_first_not_of(kSheetDigits, first) - first);
  const auto numbered = [&](std::string pattern) {
    replace_each(pattern, "{n}", number);
    return pattern;
  };
  for (const auto& [given, wanted] : columns) {
    if (!header.empty() && header_key(numbered(given)) == header_key(header)) {
      return wanted.is_null() ? wanted : Value(numbered(wanted.text()));
    }
  }
  return header;
}

}  // namespace

Result<Sheet> sheet_under(const Sheet& sheet, const Array& headers, size_t rows,
                          const std::set<int>& skipped) {
  std::vector<size_t> kept;
  Strings names;
  for (size_t column = 0; column < headers.size(); ++column) {
    if (!headers[column].is_null()) {
      kept.push_back(column);
      names.push_back(as_inert_cell(headers[column].text()));
    }
  }
  std::string text = sheet_line(names);
  Strings cells(kept.size());
  int number = 1;
  for (size_t row = 0; row < rows; ++row) {
    if (skipped.contains(sheet.number(row))) {
      continue;
    }
    text.append(static_cast<size_t>(sheet.number(row) - number - 1), '\n');
    number = sheet.number(row);
    for (size_t at = 0; at < kept.size(); ++at) {
      cells[at] = as_inert_cell(sheet.cell(row, kept[at]));
    }
    text += sheet_line(cells);
  }
  std::erase(names, "");
  return Sheet::read(text, names);
}

Result<Sheet> sheet_without(const Sheet& sheet, std::set<int>& skipped) {
  const Strings& headers = sheet.headers();
  const auto titled = std::ranges::find_if(headers, [](const std::string& header) {
    return has(Strings{"name", "title"}, header_key(header));
  });
  const size_t column = titled == headers.end() ? 0 : static_cast<size_t>(titled - headers.begin());
  bool goes_on = false;
  for (size_t row = 0; row < sheet.size(); ++row) {
    goes_on = sheet.cell(row, column).empty() ? goes_on : skipped.contains(sheet.number(row));
    if (goes_on) {
      skipped.insert(sheet.number(row));
    }
  }
  return sheet_under(sheet, Array(headers.begin(), headers.end()), sheet.size(), skipped);
}

Result<Sheet> prepare_sheet(Sheet sheet, const Record& columns, Strings& notes) {
  size_t rows = sheet.size();
  while (rows > 1 && is_row_of_totals(sheet, rows - 1)) {
    notes.push_back(fmt::format("row {}: a row of totals was left out", sheet.number(--rows)));
  }
  Strings keys;
  std::ranges::transform(sheet.headers(), std::back_inserter(keys), header_key);
  Array headers;
  bool renamed = false;
  for (const std::string& header : sheet.headers()) {
    Value wanted = header_to_read(header, columns);
    if (wanted.is_null()) {
      notes.push_back(printable(fmt::format("left out \"{}\", as its columns are mapped", header)));
    } else if (has(keys, header_key(wanted.text()))) {
      wanted = header;
    } else {
      keys.push_back(header_key(wanted.text()));
    }
    renamed = renamed || wanted != Value(header);
    headers.push_back(std::move(wanted));
  }
  if (!renamed && rows == sheet.size()) {
    return sheet;
  }
  return sheet_under(sheet, headers, rows);
}

}  // namespace decant
