// The seam behind which a file format, and the domain that it describes, is known.
#pragma once

#include <functional>
#include <optional>

#include "rows/row_file.hpp"

namespace decant {

class Staging;

/// A file that an importer has recognised.
struct ImportFile {
  std::string format;  ///< The program that exported it. May be empty.
  std::string source;  ///< A file is merged against the last one of the same source.
  std::function<Result<>(Staging&)> put_rows;  ///< It can run again.
};

struct Importer {
  std::string name;  ///< As import.json declares it.
  /// Those by which the header row of its files is found.
  Strings (*headers)(const Spec& spec, const Entity& entity);
  /// Nothing, with `rows` untouched, if the file is not of its formats.
  Result<std::optional<ImportFile>> (*recognise)(RowSource& rows, const Spec& spec,
                                                 const Entity& entity);
  /// Whether the application does not use a stored row's count, so that a file may replace it.
  bool (*is_uncounted)(const Record& row);
};

const std::vector<Importer>& importers();

}  // namespace decant
