// CSV files as people save them.
#pragma once

#include <string>
#include <vector>

#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

struct Sheet {
  struct Row {
    int number = 0;  ///< As a spreadsheet counts it.
    Strings cells;   ///< One for each header.
  };

  Strings headers;
  std::vector<Row> rows;  ///< Without the blank ones.
};

/// What two headers share when they differ only in case, accents, spaces and marks.
std::string header_key(std::string_view header);

/// The header row, and whether commas, semicolons or tabs part the cells, are those that show the
/// most of the `expected` headers. Whatever stands above that row is a title, and is skipped.
Result<Sheet> read_sheet(std::string_view text, const Strings& expected);

}  // namespace decant
