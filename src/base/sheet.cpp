#include "base/sheet.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <cctype>
#include <set>

#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kHeadBytes = 65536;
constexpr size_t kMostTitleRows = 10;

/// Apostrophes are looked past, so that text which starts with its own comes back whole.
bool starts_as_formula(std::string_view text) {
  const size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && has(std::string_view("=+-@\t\r"), text[first]);
}

}  // namespace

struct Sheet::Splitter {
  Sheet sheet;
  Row row{.number = 1};
  bool after_return = false;
  bool whole = true;

  Splitter(std::string_view text, char delimiter) {
    const auto on_cell = [](void* bytes, size_t size, void* self) {
      static_cast<Splitter*>(self)->add_cell({static_cast<const char*>(bytes), size});
    };
    const auto on_row = [](int ending, void* self) {
      static_cast<Splitter*>(self)->end_row(ending);
    };
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, delimiter);
    csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
    csv_parse(&parser, text.data(), text.size(), on_cell, on_row, this);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    whole = csv_fini(&parser, on_cell, on_row, this) == 0;
    csv_free(&parser);
  }

  void add_cell(std::string_view cell) {
    cell = trim(cell);
    for (size_t at = 0; (at = cell.find('\r')) != std::string_view::npos;) {
      sheet.bytes_.append(cell.substr(0, at)).append(cell[at + 1] == '\n' ? "" : "\n");
      cell.remove_prefix(at + 1);
    }
    sheet.bytes_.append(cell);
    sheet.starts_.push_back(sheet.bytes_.size());
    if (!cell.empty()) {
      row.cells = sheet.starts_.size() - 1 - row.first;
    }
  }

  void end_row(int ending) {
    const auto next = static_cast<uint32_t>(sheet.starts_.size() - 1);
    if (row.cells > 0) {
      sheet.rows_.push_back(row);
    }
    const bool ends_return = ending == '\n' && after_return && next == row.first;
    row = {row.number + (ends_return ? 0 : 1), next};
    after_return = ending == '\r';
  }
};

Result<Sheet> Sheet::read(std::string_view text, const Strings& expected) {
  std::set<std::string> keys;
  std::ranges::transform(expected, std::inserter(keys, keys.end()), header_key);
  ptrdiff_t most = 0;
  char delimiter = ',';
  size_t header = 0;
  for (const char candidate : {',', ';', '\t', '|'}) {
    const Sheet head = Splitter(text.substr(0, kHeadBytes), candidate).sheet;
    for (size_t row = 0; row < std::min(head.size(), kMostTitleRows); ++row) {
      const auto known = std::ranges::count_if(head.cells_of(row), [&](const std::string& cell) {
        return keys.contains(header_key(cell));
      });
      if (known > most) {
        most = known;
        delimiter = candidate;
        header = row;
      }
    }
  }
  if (most == 0) {
    return Error{"no_header", trim(text).empty() ? "the file is empty"
                                                 : "no row names the columns, which can be " +
                                                       shorten(join(expected, ", "), 200)};
  }

  Splitter all(text, delimiter);
  if (!all.whole) {
    return Error{"bad_csv", fmt::format("row {}: a quote is never closed", all.row.number)};
  }
  Sheet& sheet = all.sheet;
  sheet.headers_ = sheet.cells_of(header);
  sheet.rows_.erase(sheet.rows_.begin(), sheet.rows_.begin() + static_cast<ptrdiff_t>(header) + 1);
  for (const Row& row : sheet.rows_) {
    if (row.cells > sheet.headers_.size()) {
      return Error{"bad_csv",
                   fmt::format("row {}: more cells than columns; quote a cell that holds \"{}\"",
                               row.number, delimiter)};
    }
  }
  return std::move(sheet);
}

std::string_view Sheet::cell(size_t row, size_t column) const {
  if (column >= rows_[row].cells) {
    return {};
  }
  const size_t at = rows_[row].first + column;
  const auto text = std::string_view(bytes_).substr(starts_[at], starts_[at + 1] - starts_[at]);
  return text.starts_with('\'') && starts_as_formula(text) ? text.substr(1) : text;
}

Strings Sheet::cells_of(size_t row) const {
  Strings cells;
  for (size_t column = 0; column < rows_[row].cells; ++column) {
    cells.emplace_back(cell(row, column));
  }
  return cells;
}

std::string header_key(std::string_view header) {
  std::string key = fold(header);
  std::erase_if(key, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; });
  return key;
}

std::string as_inert_cell(std::string_view text) {
  return std::string(starts_as_formula(text) ? "'" : "").append(text);
}

std::string sheet_line(const Strings& cells) {
  Strings written;
  for (const std::string& cell : cells) {
    std::string& out = written.emplace_back(cell);
    // Semicolons and tabs too, which part the cells for some spreadsheets.
    if (cell.find_first_of(",;\t\"\r\n") != std::string::npos) {
      out.resize(csv_write(nullptr, 0, cell.data(), cell.size()));
      csv_write(out.data(), out.size(), cell.data(), cell.size());
    }
  }
  return join(written, ",") + "\n";
}

}  // namespace decant
