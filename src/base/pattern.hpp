// Regular expressions that cannot run away.
#pragma once

#include <string_view>

#include "base/result.hpp"

namespace decant {

/// Whether the whole text matches, in ICU's syntax. The error, `bad_pattern`, is for a pattern that
/// does not compile or that backtracks for more than a few milliseconds.
Result<bool> matches_pattern(std::string_view text, std::string_view pattern);

}  // namespace decant
