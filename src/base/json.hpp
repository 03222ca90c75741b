// Values to and from JSON text.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

inline constexpr int kMaxJsonDepth = 64;

enum class JsonComments { refuse, allow };

/// The error, `invalid_json`, gives the line and column.
Result<Value> parse_json(std::string_view text, JsonComments comments = JsonComments::refuse);

/// On one line unless indented. Money becomes a number in major units.
std::string to_json(const Value& value, int indent = -1);

std::ostream& operator<<(std::ostream& out, const Value& value);
std::ostream& operator<<(std::ostream& out, const Record& record);

}  // namespace decant
