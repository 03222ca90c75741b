// CSV files as people save them, and as spreadsheets may safely open them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

/// The rows under the header, without the blank ones. It takes little more room than its file.
class Sheet {
 public:
  /// The header row, and what parts the cells (comma, semicolon, tab or bar), are those that show
  /// the most of the `expected` headers. Whatever stands above that row is a title, and is skipped.
  static Result<Sheet> read(std::string_view text, const Strings& expected);

  /// Empty for a column that has no name.
  const Strings& headers() const { return headers_; }
  size_t size() const { return rows_.size(); }
  /// As a spreadsheet counts it.
  int number(size_t row) const { return rows_[row].number; }
  /// Trimmed, and without the apostrophe that `as_inert_cell` adds.
  std::string_view cell(size_t row, size_t column) const;

 private:
  struct Row {
    int number = 0;
    uint32_t first = 0;  ///< In `starts_`.
    uint32_t cells = 0;  ///< Up to the last that is not blank.
  };
  struct Splitter;

  Strings cells_of(size_t row) const;

  Strings headers_;
  std::vector<Row> rows_;
  std::vector<uint32_t> starts_{0};  ///< Of each cell in `bytes_`, and then the end.
  std::string bytes_;
};

/// What two headers share when they differ only in case, accents, spaces and marks.
std::string header_key(std::string_view header);

/// With an apostrophe before text that a spreadsheet would take for a formula.
std::string as_inert_cell(std::string_view text);

/// One row of CSV, with its line end.
std::string sheet_line(const Strings& cells);

}  // namespace decant
