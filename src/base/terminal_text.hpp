// Text from visitors, made fit for standard output, which may be a terminal or be shown on one.
#pragma once

#include <string>
#include <string_view>

namespace decant {

/// With a space for each control character but tabs and the ends of lines.
std::string without_controls(std::string_view text);

/// The same JSON, with `\u` escapes for the control characters that JSON allows in a string.
std::string with_escaped_controls(std::string_view json);

}  // namespace decant
