// Reading an application's spec, and saying everything that is wrong with it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "spec/spec.hpp"

namespace decant {

struct Fault {
  std::string file;  ///< Relative to the application.
  int line = 0;
  std::string code;
  std::string message;
  std::string fix;
};

using Faults = std::vector<Fault>;

/// Reads spec.json and the files that it names. The faults are in order of file and line.
Result<std::shared_ptr<const Spec>, Faults> load_spec(const Path& folder);

/// "file:line: message [code]", with the fix on a line below, for each.
std::string describe(const Faults& faults, const Path& folder);

}  // namespace decant
