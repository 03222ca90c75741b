#include "base/pattern.hpp"

#include <fmt/core.h>
#include <unicode/regex.h>

namespace decant {

Result<bool> matches_pattern(std::string_view text, std::string_view pattern) {
  constexpr int32_t kMostSteps = 50;  // A step is about ten thousand operations.
  UErrorCode status = U_ZERO_ERROR;
  const auto subject = icu::UnicodeString::fromUTF8(text);
  icu::RegexMatcher matcher(icu::UnicodeString::fromUTF8(pattern), subject, 0, status);
  matcher.setTimeLimit(kMostSteps, status);
  const bool matched = matcher.matches(status) != 0;
  if (U_FAILURE(status)) {
    return Error{"bad_pattern", fmt::format("the pattern \"{}\" cannot be used: {}", pattern,
                                            u_errorName(status))};
  }
  return matched;
}

}  // namespace decant
