// Rows by a code, such as a SKU or a barcode. Codes are looked up in the store: there are too many
// to keep in memory, and nobody misspells one into another.
#pragma once

#include "rows/rows.hpp"

namespace decant {

struct CodeMatch {
  Strings ids;
  Strings children;  ///< Those that have the code, when it is a child's.
};

/// Letters with digits, or a long number, and not a measure.
bool looks_like_code(std::string_view typed);

/// The rows that have the code, or a child with it. A code also matches those that go on after a
/// mark: "LE-408" finds "LE-408-RED". A field holds codes if its name says so.
Result<CodeMatch> rows_with_code(Connection& connection, const Spec& spec, const Entity& entity,
                                 const Viewer& viewer, const std::string& typed);

}  // namespace decant
