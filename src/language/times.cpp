#include "language/times.hpp"

#include "language/grammar.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

constexpr int kNoon = 12;

/// On a 24-hour clock, if the match says which half of the day it is in.
std::optional<int> stated_hour(const Match& match) {
  const int hour = match.whole("hour");
  if (hour > kNoon || hour == 0) {
    return hour;
  }
  if (match.has("night")) {
    return hour % kNoon + (hour % kNoon < 5 ? 0 : kNoon);
  }
  if (match.has("am") || match.has("pm")) {
    return hour % kNoon + (match.has("pm") ? kNoon : 0);
  }
  // The start of "9 to 11 am" is the last nine o'clock before its end.
  if (const auto end = match.parts.empty() ? std::nullopt : stated_hour(match.parts[0])) {
    return (*end - (*end - hour + 2 * kNoon) % kNoon + 2 * kNoon) % (2 * kNoon);
  }
  return match.whole("padded") == 1 ? std::optional(hour) : std::nullopt;
}

}  // namespace

std::vector<Hour> find_times(const Sentence& sentence, const Locale& locale, bool bare_hours) {
  static const Grammar grammar("times.time");
  std::vector<Hour> hours;
  for (const Match& match : grammar.find(sentence, locale)) {
    const int said = match.whole("hour");
    if (said > 2 * kNoon || match.whole("minute") > 59 || (match.has("bare") && !bare_hours)) {
      continue;
    }
    // The end of "7:30 to 9" is after its start.
    const bool ends_range = !hours.empty() && hours.back().to + 1 == match.from &&
                            hours.back().time > std::chrono::hours(said);
    const bool is_late = ends_range || sentence.says_any("times.late"_words) ||
                         (said <= 7 && !sentence.says_any("times.early"_words));
    const int hour = stated_hour(match).value_or(said < kNoon && is_late ? said + kNoon : said);
    const std::chrono::days day(1);
    hours.push_back({match, (day + TimeOfDay(hour * 60 + match.whole("minute"))) % day});
  }
  return hours;
}

}  // namespace decant
