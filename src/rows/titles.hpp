// What to call a row, and how each of its values reads.
#pragma once

#include "rows/rows.hpp"

namespace decant {

/// Names the rows that are referred to only as far as one viewer, in one area, may read them.
class Titles {
 public:
  Titles(Connection& connection, const Spec& spec, Viewer viewer, const Strings& readable)
      : connection_(connection), spec_(spec), viewer_(std::move(viewer)), readable_(readable) {}

  const Spec& spec() const { return spec_; }

  /// Its title, or else what it refers to and when it is. Never empty.
  Result<std::string> of(const Record& row) { return of(row, 0); }
  /// Those of the rows that a reference holds. Empty if none can be read.
  Result<std::string> of_reference(const Field& field, const Value& ids) {
    return of_reference(field, ids, 0);
  }
  /// As `display_field`, with titles for references.
  Result<std::string> display(const Field& field, const Value& value);

 private:
  Result<std::string> of(const Record& row, int depth);
  Result<std::string> of_reference(const Field& field, const Value& ids, int depth);

  Connection& connection_;
  const Spec& spec_;
  Viewer viewer_;
  const Strings& readable_;
};

/// As the locale displays it, but a file is its name and a choice its label.
std::string display_field(const Field& field, const Value& value, const Locale& locale);

}  // namespace decant
