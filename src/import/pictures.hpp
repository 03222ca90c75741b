// Copies of remote pictures, kept in an application's static/imported/.
#pragma once

#include <map>
#include <set>

#include "import/import.hpp"

namespace decant {

class Pictures {
 public:
  explicit Pictures(const Path& application);

  /// A URL or an array of them, each replaced by its copy's if there is one, so that a later import
  /// does not undo the copying. The others are remembered as wanted.
  Value at_best_address(const Value& urls);

  /// Fetches several at a time. A picture that fails stays remote, and gives a note.
  Result<Strings> copy_wanted(const ImportOptions& options);

 private:
  Path folder_;
  std::map<std::string, std::string> copies_;  ///< File names, by the digest of the URL.
  std::set<std::string> wanted_;
};

}  // namespace decant
