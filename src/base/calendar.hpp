// Dates, times and spans as the spec and JSON spell them.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "base/clock.hpp"

namespace decant {

using Date = std::chrono::sys_days;
using TimeOfDay = std::chrono::minutes;

/// YYYY-MM-DD
std::optional<Date> parse_date(std::string_view text);
std::string date_text(Date date);

/// HH:MM
std::optional<TimeOfDay> parse_time(std::string_view text);
std::string time_text(TimeOfDay time);

/// RFC 3339. Written in UTC to the second, so that timestamps sort as text.
std::optional<Instant> parse_timestamp(std::string_view text);
std::string timestamp_text(Instant instant);

inline int64_t unix_ms(Instant instant) {
  return instant.time_since_epoch().count();
}

inline Instant from_unix_ms(int64_t ms) {
  return Instant(Millis(ms));
}

/// A count and one of ms, s, m, h, d and w: "30m".
std::optional<Millis> parse_duration(std::string_view text);

}  // namespace decant
