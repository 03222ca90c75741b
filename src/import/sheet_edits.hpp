// Changing a sheet before it is read: its headers, and what is no data in it.
#pragma once

#include <set>

#include "base/sheet.hpp"

namespace decant {

/// The first `rows` rows, with their numbers, under new headers. Null leaves a column out.
Result<Sheet> sheet_under(const Sheet& sheet, const Array& headers, size_t rows,
                          const std::set<int>& skipped = {});

/// Without the rows of those numbers, nor the untitled rows that go on from one, which are added to
/// them.
Result<Sheet> sheet_without(const Sheet& sheet, std::set<int>& skipped);

/// Renames and drops columns as import.json's `columns` say, and drops the rows of totals at the
/// end. What it drops is added to `notes`.
Result<Sheet> prepare_sheet(Sheet sheet, const Record& columns, Strings& notes);

}  // namespace decant
