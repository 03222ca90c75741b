// An entity's rows as a JSON or CSV file holds them.
#pragma once

#include <vector>

#include "spec/spec.hpp"

namespace decant {

struct FileRow {
  int number = 0;  ///< Its row in a sheet, or its place in a JSON array, from 1.
  Record values;   ///< By field, and not yet made to fit.
};

/// A `.json` file is an array of objects, and any other is CSV. In a cell, a list is JSON or values
/// parted by `|`, and a number may have a decimal comma. The error does not repeat the file's name.
Result<std::vector<FileRow>> read_row_file(const Path& file, const Entity& entity);

}  // namespace decant
