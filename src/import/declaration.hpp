// What an application's import.json says about importing into each entity.
#pragma once

#include <map>

#include "spec/spec.hpp"

namespace decant {

/// The importer that takes only an entity's own fields, and the source of such files.
inline constexpr std::string_view kOwnRows = "rows";

struct ImportDeclaration {
  std::string importer;  ///< Empty: whichever recognises the file.
  Record columns;        ///< For a header, the one to read it as, or null to leave it out.
  Strings counters;      ///< Fields that the application counts up or down as it runs.
};

/// By entity.
using ImportDeclarations = std::map<std::string, ImportDeclaration>;

/// None if there is no such file. The error is `bad_usage`.
Result<ImportDeclarations> read_import_declarations(const Spec& spec);

}  // namespace decant
