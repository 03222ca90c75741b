#include "base/sheet.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <cctype>

#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kHeadBytes = 65536;
constexpr size_t kMostTitleRows = 10;

struct Cells {
  std::vector<Strings> rows{1};
  bool after_return = false;
  bool whole = true;
};

Cells split_cells(std::string_view text, char delimiter) {
  const auto on_cell = [](void* bytes, size_t size, void* into) {
    static_cast<Cells*>(into)->rows.back().emplace_back(
        trim(std::string_view(static_cast<const char*>(bytes), size)));
  };
  const auto on_row = [](int ending, void* into) {
    auto& cells = *static_cast<Cells*>(into);
    if (!(ending == '\n' && cells.after_return && cells.rows.back().empty())) {
      cells.rows.emplace_back();
    }
    cells.after_return = ending == '\r';
  };
  Cells cells;
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, delimiter);
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &cells);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  cells.whole = csv_fini(&parser, on_cell, on_row, &cells) == 0;
  csv_free(&parser);
  return cells;
}

bool is_blank(const Strings& cells) {
  return std::ranges::all_of(cells, &std::string::empty);
}

}  // namespace

std::string header_key(std::string_view header) {
  std::string key = fold(header);
  std::erase_if(key, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; });
  return key;
}

Result<Sheet> read_sheet(std::string_view text, const Strings& expected) {
  Strings keys;
  std::ranges::transform(expected, std::back_inserter(keys), header_key);
  ptrdiff_t most = 0;
  char delimiter = ',';
  size_t header = 0;
  for (const char candidate : {',', ';', '\t'}) {
    const Cells head = split_cells(text.substr(0, kHeadBytes), candidate);
    for (size_t row = 0; row < std::min(head.rows.size(), kMostTitleRows); ++row) {
      const auto known = std::ranges::count_if(
          head.rows[row], [&](const std::string& cell) { return has(keys, header_key(cell)); });
      if (known > most) {
        most = known;
        delimiter = candidate;
        header = row;
      }
    }
  }
  if (most == 0) {
    return Error{"no_header",
                 "no row names the columns, which can be " + shorten(join(expected, ", "), 200)};
  }

  Cells cells = split_cells(text, delimiter);
  if (!cells.whole) {
    return Error{"bad_csv", fmt::format("row {}: a quote is never closed", cells.rows.size())};
  }
  Sheet sheet{cells.rows[header]};
  while (sheet.headers.back().empty()) {
    sheet.headers.pop_back();
  }
  for (size_t index = header + 1; index < cells.rows.size(); ++index) {
    Strings& row = cells.rows[index];
    while (row.size() > sheet.headers.size() && row.back().empty()) {
      row.pop_back();
    }
    if (row.size() > sheet.headers.size()) {
      return Error{"bad_csv",
                   fmt::format("row {}: more cells than columns; quote a cell that holds \"{}\"",
                               index + 1, delimiter)};
    }
    if (!is_blank(row)) {
      row.resize(sheet.headers.size());
      sheet.rows.push_back({static_cast<int>(index + 1), std::move(row)});
    }
  }
  return sheet;
}

}  // namespace decant
