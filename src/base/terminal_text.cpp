#include "base/terminal_text.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

namespace decant {

namespace {

/// `replace` gives the text for a control character.
template <class Replace>
std::string replacing_controls(std::string_view text, const Replace& replace) {
  const icu::UnicodeString given = icu::UnicodeString::fromUTF8(text);
  icu::UnicodeString safe;
  for (int32_t at = 0; at < given.length(); ++at) {
    const char16_t unit = given[at];
    // Overrides and isolates reorder what follows them. The plain marks of direction are writing.
    const bool steers = u_charType(unit) == U_CONTROL_CHAR || (unit >= 0x202A && unit <= 0x202E) ||
                        (unit >= 0x2066 && unit <= 0x2069);
    const bool lays_out =
        unit == u'\n' || unit == u'\t' || (unit == u'\r' && given[at + 1] == u'\n');
    if (steers && !lays_out) {
      safe.append(icu::UnicodeString::fromUTF8(replace(unit)));
    } else {
      safe.append(unit);
    }
  }
  std::string bytes;
  return safe.toUTF8String(bytes);
}

}  // namespace

std::string without_controls(std::string_view text) {
  return replacing_controls(text, [](char16_t) { return std::string(" "); });
}

std::string with_escaped_controls(std::string_view json) {
  return replacing_controls(
      json, [](char16_t unit) { return fmt::format("\\u{:04x}", static_cast<int>(unit)); });
}

}  // namespace decant
