#include "spec/occasions.hpp"

#include "base/text.hpp"

namespace decant {

std::optional<Schedule> Schedule::parse(const std::string& text) {
  if (const auto interval = parse_duration(text)) {
    return *interval >= std::chrono::seconds(1) ? std::optional(Schedule{text, *interval})
                                                : std::nullopt;
  }
  const Strings days = split("sunday monday tuesday wednesday thursday friday saturday day", ' ');
  const Strings words = split(lower(text), ' ');
  if (words.size() != 3 || !has(days, words[0]) || words[1] != "at" || !parse_time(words[2])) {
    return std::nullopt;
  }
  Schedule schedule{.text = text, .time = parse_time(words[2])};
  if (words[0] != "day") {
    schedule.weekday = std::chrono::weekday(std::ranges::find(days, words[0]) - days.begin());
  }
  return schedule;
}

Instant Schedule::next_after(Instant now, const Locale& locale) const {
  if (!time) {
    return now + interval;
  }
  Date date = locale.date_at(now);
  while (locale.instant_of(date, *time) <= now ||
         (weekday && std::chrono::weekday(date) != weekday)) {
    date += std::chrono::days(1);
  }
  return locale.instant_of(date, *time);
}

std::optional<Instant> Timer::due_for(const Record& row, const Locale& locale) const {
  const Value& value = row[field];
  if (const auto instant = parse_timestamp(value.text())) {
    return *instant - before;
  }
  const auto date = parse_date((value.is<Record>() ? value["from"] : value).text());
  const auto days = std::chrono::floor<std::chrono::days>(before);
  return date ? std::optional(locale.instant_of(*date - days, time) - (before - days))
              : std::nullopt;
}

}  // namespace decant
