// What all visitors have said lately, for the owner's eyes.
#pragma once

#include <string>
#include <vector>

#include "trail/trails.hpp"

namespace decant {

/// One wording that found no answer, in any case of letters.
struct UnmetWording {
  std::string said;
  int64_t times = 0;
};

/// Newest first, without their parent, context or reply.
Result<std::vector<Turn>> recent_turns(Connection& connection, int64_t most);

/// The commonest first.
Result<std::vector<UnmetWording>> unmet_wordings(Connection& connection, int64_t most);

}  // namespace decant
