// An entity's rows as a JSON or CSV file holds them.
#pragma once

#include <variant>
#include <vector>

#include "base/sheet.hpp"
#include "spec/spec.hpp"

namespace decant {

struct FileRow {
  int number = 0;  ///< Its row in a sheet, or its place in a JSON array, from 1.
  Record values;   ///< By field, and not yet made to fit.
};

/// A sheet, or the objects of a JSON array. No error here repeats the file's name.
using RowSource = std::variant<Sheet, Array>;

/// JSON is known by `.json` or by its first character. `headers` are as for `Sheet::read`.
Result<RowSource> read_row_source(const Path& file, const Strings& headers);
/// The same for a file whose bytes are in hand.
Result<RowSource> row_source_of(const Path& file, std::string_view bytes, const Strings& headers);

/// Gives rows one at a time, so that a bad one does not hide the next.
class RowFile {
 public:
  /// A column is `id`, or is known by a field's name, label or alias. Any other is an error.
  static Result<RowFile> of(RowSource source, const Entity& entity, const Locale& locale);
  /// Every header that a column may have.
  static Strings headers_of(const Entity& entity);

  size_t size() const;
  int number(size_t row) const;
  Result<Record> values(size_t row) const;

 private:
  RowFile(RowSource source, Locale locale)
      : source_(std::move(source)), locale_(std::move(locale)) {}

  RowSource source_;
  Locale locale_;
  std::vector<Field> columns_;
};

/// All of a file's rows, or the first fault in them.
Result<std::vector<FileRow>> read_row_file(const Path& file, const Entity& entity,
                                           const Locale& locale);

}  // namespace decant
