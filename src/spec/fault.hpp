// Something that is wrong with an application, where it is, and how to mend it.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace decant {

struct Fault {
  std::string file;  ///< Relative to the application.
  int line = 0;
  std::string code;
  std::string message;
  std::string fix;

  bool operator==(const Fault&) const = default;
};

using Faults = std::vector<Fault>;

/// "file:line: message [code]", with the fix on a line below, for each.
std::string describe(const Faults& faults, const Path& folder);

/// "Did you mean…" if one of the choices is near the word, or else a list of them.
std::string suggest_among(std::string_view word, const std::vector<std::string>& choices);

}  // namespace decant
