#include "spec/fault.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace decant {

std::string describe(const Faults& faults, const Path& folder) {
  std::string text;
  for (const Fault& fault : faults) {
    text += fmt::format("{}:{}: {} [{}]\n  fix: {}\n", (folder / fault.file).string(), fault.line,
                        printable(fault.message), fault.code, printable(fault.fix));
  }
  return text;
}

std::string suggest_among(std::string_view word, const std::vector<std::string>& choices) {
  if (const std::string meant = nearest(word, choices); !meant.empty()) {
    return fmt::format("did you mean \"{}\"?", meant);
  }
  return choices.empty() ? "declare it, or remove this"
                         : "use one of: " + shorten(join(choices, ", "), 300);
}

}  // namespace decant
