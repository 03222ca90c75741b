#include "language/recurrence.hpp"

#include <algorithm>

namespace decant {

namespace {

/// Western Easter Sunday, by the anonymous Gregorian algorithm.
Date easter_of(int year) {
  const int golden = year % 19;
  const int century = year / 100;
  const int moon =
      (19 * golden + century - century / 4 - (century - (century + 8) / 25 + 1) / 3 + 15) % 30;
  const int sunday = (32 + 2 * (century % 4) + 2 * (year % 100 / 4) - moon - year % 4) % 7;
  return Date(std::chrono::year(year) / 3 / 22) +
         std::chrono::days(moon + sunday - 7 * ((golden + 11 * moon + 22 * sunday) / 451));
}

std::vector<Date> days_that_fit(const Match& match, Date first, Date last) {
  const int months = match.whole("months");
  const int month = match.whole("month");
  const int day = match.whole("day", months > 0 ? 1 : 0);
  const int weekday = match.whole("weekday");
  const bool is_easter = match.has("easter");
  const auto is = [](int wanted, unsigned found) {
    return wanted == 0 || wanted == static_cast<int>(found);
  };
  std::vector<Date> days;
  for (Date date = first; date <= last; date += std::chrono::days(1)) {
    const std::chrono::year_month_day parts(date);
    const int year = static_cast<int>(parts.year());
    const auto in_year = static_cast<unsigned>(parts.month());
    // Quarters, years and decades start at a multiple of their length.
    if (is(day, static_cast<unsigned>(parts.day())) && is(month, in_year) &&
        is(weekday, std::chrono::weekday(date).iso_encoding()) &&
        (month > 0 || months == 0 || (year * 12 + static_cast<int>(in_year) - 1) % months == 0) &&
        (!is_easter || date == easter_of(year))) {
      days.push_back(date);
    }
  }
  return days;
}

}  // namespace

Date moved(Date date, const Match& length, int times) {
  using std::chrono::year_month_day;
  const int months = std::clamp(times * length.whole("months"), -12000, 12000);
  const year_month_day day = year_month_day(date) + std::chrono::months(months);
  return (day.ok() ? Date(day) : Date(day.year() / day.month() / std::chrono::last)) +
         std::chrono::days(times * length.whole("days", length.has("months") ? 0 : 1));
}

std::vector<When> occurrences(const Match& match, Date first, Date last) {
  std::vector<Date> days = days_that_fit(match, first, last);
  const int count = match.whole("count", 1);
  if (const int nth = match.whole("nth"); nth != 0) {
    const auto at = static_cast<size_t>(nth > 0 ? nth - 1 : std::ssize(days) + nth + 1 - count);
    days = at < days.size() ? std::vector{days[at]} : std::vector<Date>();
  }
  const std::chrono::days plus(match.whole("plus"));
  const When::Form form = match.has("weekend")                       ? When::Form::weekend
                          : match.has("months") || match.has("days") ? When::Form::period
                                                                     : When::Form::day;
  std::vector<When> found;
  found.reserve(days.size());
  for (const Date day : days) {
    found.push_back(
        {match, form, day + plus, moved(day + plus, match, count) - std::chrono::days(1)});
  }
  return found;
}

std::optional<When> nearest_occurrence(const Match& match, Date anchor, int direction, bool skip) {
  constexpr int kYearsToALeapDay = 8;
  const int reach = 1 + match.whole("months") / 12;
  const bool is_yearly = match.has("month") || match.has("months") || match.has("nth") ||
                         match.has("easter") || match.has("day");
  for (int years = -reach; years <= (is_yearly ? reach + kYearsToALeapDay : -reach); ++years) {
    const auto year =
        std::chrono::year_month_day(anchor).year() + std::chrono::years(years * direction);
    const std::chrono::weeks near(2);
    std::vector<When> found = is_yearly ? occurrences(match, year / 1 / 1, year / 12 / 31)
                                        : occurrences(match, anchor - near, anchor + near);
    if (direction < 0) {
      std::ranges::reverse(found);
    }
    for (const When& when : found) {
      if (direction > 0 ? (skip ? when.first > anchor : when.last >= anchor)
                        : (skip ? when.last < anchor : when.first <= anchor)) {
        return when;
      }
    }
  }
  return std::nullopt;
}

}  // namespace decant
