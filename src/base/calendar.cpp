#include "base/calendar.hpp"

#include <fmt/core.h>

#include <array>
#include <cctype>

#include "base/text.hpp"

namespace decant {

namespace {

namespace chrono = std::chrono;

/// Whether the text has a digit wherever the mask has a 9, and is the same elsewhere.
bool fits_mask(std::string_view text, std::string_view mask) {
  return std::ranges::equal(text, mask, [](char c, char wanted) {
    return wanted == '9' ? std::isdigit(static_cast<unsigned char>(c)) != 0 : c == wanted;
  });
}

int digits_at(std::string_view text, size_t at, size_t count) {
  return static_cast<int>(*parse_integer(text.substr(at, count)));
}

std::optional<TimeOfDay> parse_offset(std::string_view text) {
  if (text == "Z" || text == "z") {
    return TimeOfDay(0);
  }
  if (!text.starts_with('+') && !text.starts_with('-')) {
    return std::nullopt;
  }
  const auto offset = parse_time(text.substr(1));
  return offset && text[0] == '-' ? -*offset : offset;
}

}  // namespace

std::optional<Date> parse_date(std::string_view text) {
  if (!fits_mask(text, "9999-99-99")) {
    return std::nullopt;
  }
  const auto day =
      chrono::year(digits_at(text, 0, 4)) / digits_at(text, 5, 2) / digits_at(text, 8, 2);
  return day.ok() ? std::optional<Date>(day) : std::nullopt;
}

std::string date_text(Date date) {
  const chrono::year_month_day day(date);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
}

std::optional<TimeOfDay> parse_time(std::string_view text) {
  if (!fits_mask(text, "99:99") || digits_at(text, 0, 2) > 23 || digits_at(text, 3, 2) > 59) {
    return std::nullopt;
  }
  return chrono::hours(digits_at(text, 0, 2)) + TimeOfDay(digits_at(text, 3, 2));
}

std::string time_text(TimeOfDay time) {
  return fmt::format("{:02}:{:02}", time.count() / 60, time.count() % 60);
}

std::optional<Instant> parse_timestamp(std::string_view text) {
  if (text.size() < 20 || !has(std::string_view("Tt "), text[10]) ||
      !fits_mask(text.substr(16, 3), ":99") || digits_at(text, 17, 2) > 60) {
    return std::nullopt;
  }
  const size_t zone = text[19] == '.' ? text.find_first_not_of("0123456789", 20) : 19;
  const auto date = parse_date(text.substr(0, 10));
  const auto time = parse_time(text.substr(11, 5));
  const auto offset = parse_offset(text.substr(std::min(zone, text.size())));
  if (!date || !time || !offset) {
    return std::nullopt;
  }
  return *date + *time + chrono::seconds(digits_at(text, 17, 2)) - *offset;
}

std::string timestamp_text(Instant instant) {
  const Date date = chrono::floor<chrono::days>(instant);
  const auto seconds = chrono::floor<chrono::seconds>(instant - date);
  return fmt::format("{}T{}:{:02}Z", date_text(date), time_text(chrono::floor<TimeOfDay>(seconds)),
                     seconds.count() % 60);
}

std::optional<Millis> parse_duration(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, Millis>, 6> kUnits{{
      {"ms", Millis(1)},
      {"s", chrono::seconds(1)},
      {"m", chrono::minutes(1)},
      {"h", chrono::hours(1)},
      {"d", chrono::days(1)},
      {"w", chrono::weeks(1)},
  }};
  constexpr size_t kMostDigits = 9;
  const size_t digits = text.find_first_not_of("0123456789");
  if (digits == 0 || digits > kMostDigits) {
    return std::nullopt;
  }
  for (const auto& [unit, length] : kUnits) {
    if (text.substr(digits) == unit) {
      return length * digits_at(text, 0, digits);
    }
  }
  return std::nullopt;
}

}  // namespace decant
