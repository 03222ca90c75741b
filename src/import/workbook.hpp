// An Excel workbook (.xlsx).
#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

/// Its first sheet as CSV, with dates as YYYY-MM-DD. Any other sheet is named in `notes`.
Result<std::string> workbook_as_csv(std::string_view bytes, Strings& notes);

}  // namespace decant
