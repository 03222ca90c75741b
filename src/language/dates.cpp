#include "language/dates.hpp"

#include "base/text.hpp"
#include "language/amounts.hpp"
#include "language/day_words.hpp"

namespace decant {

namespace {

constexpr std::string_view kThrough = "to|until|till|til|through|thru|-|up to";
constexpr std::chrono::days kOneDay{1};

/// A month or a year by name: "in March", "March 2026", "in 2025".
std::optional<When> named_period_at(const Sentence& sentence, size_t at, const DateHabits& habits) {
  namespace chrono = std::chrono;
  const size_t lead = sentence.is(at, "last next this") ? 1 : 0;
  const unsigned month = month_named(sentence[at + lead]);
  const size_t year_at = month > 0 ? at + lead + 1 : at;
  const int64_t year = parse_integer(sentence[year_at]).value_or(0);
  const bool has_year = year >= 1900 && year <= 2200;
  const bool led = sentence.is(at - 1,
                               "in during since for of from between and to until through "
                               "about");
  if (month == 0) {
    const chrono::year whole(static_cast<int>(year));
    return has_year && (led || sentence.size() == 1)
               ? std::optional(
                     When{{at, at + 1}, When::Form::period, whole / 1 / 1, whole / 12 / 31})
               : std::nullopt;
  }
  if (sentence[at + lead].size() <= 4 && !led && !has_year && lead == 0 && sentence.size() > 1) {
    return std::nullopt;
  }
  const chrono::year_month_day now(habits.today);
  chrono::year_month meant = now.year() / chrono::month(month);
  const auto ahead = (meant - now.year() / now.month()).count();
  if (has_year) {
    meant = chrono::year(static_cast<int>(year)) / chrono::month(month);
  } else if (sentence[at] == "last" ? ahead >= 0 : habits.past && lead == 0 && ahead > 0) {
    meant -= chrono::years(1);
  } else if (sentence[at] == "next" ? ahead <= 0 : !habits.past && ahead < 0) {
    meant += sentence[at] == "last" ? chrono::years(0) : chrono::years(1);
  }
  return When{
      {at, year_at + (has_year ? 1 : 0)}, When::Form::period, meant / 1, meant / chrono::last};
}

/// Either end of a range lends the other its month and year: "4 to 7 March", "March 4-7".
std::optional<When> range_of(DayWords start, DayWords end, const DateHabits& habits) {
  const bool from_the_end = start.day > 0 && end.day > 0 &&
                            ((start.month == 0 && end.month > 0) || start.year < end.year);
  std::optional<Date> first;
  std::optional<Date> last;
  if (from_the_end && (start.year == 0 || start.month == 0)) {
    last = settle_day(end, habits.today, habits.past);
    first = last ? settle_day(start, *last, true) : std::nullopt;
  } else {
    first = settle_day(start, habits.today, habits.past);
    end.weeks_on = 0;
    last = first ? settle_day(end, *first + (end.day == 0 ? kOneDay : kOneDay * 0), false)
                 : std::nullopt;
  }
  return first && last
             ? std::optional(When{{start.from, end.to}, When::Form::between, *first, *last})
             : std::nullopt;
}

size_t link_at(const Sentence& sentence, size_t start, size_t at) {
  const bool between = sentence[start - 1] == "between" && sentence[at] == "and";
  return between ? 1 : sentence.phrase_at(at, kThrough);
}

/// `after` is the day that was said just before, if one was.
std::optional<When> single_at(const Sentence& sentence, size_t at, const DateHabits& habits,
                              std::optional<Date> after) {
  if (const auto relative = relative_at(sentence, at, habits)) {
    return relative;
  }
  const auto words = day_words_at(sentence, at, habits);
  if (!words) {
    return named_period_at(sentence, at, habits);
  }
  const bool is_bare = words->month == 0 && !words->weekday;
  if (words->is_number || (is_bare && !habits.bare_days && !after)) {
    return std::nullopt;
  }
  const auto date =
      after ? settle_day(*words, *after + (words->weeks_on == 1 ? 0 : 1) * kOneDay, false)
            : settle_day(*words, habits.today, habits.past);
  return date ? std::optional(When{*words, When::Form::day, *date, *date}) : std::nullopt;
}

std::optional<When> when_at(const Sentence& sentence, size_t at, const DateHabits& habits,
                            std::optional<Date> after) {
  if (const auto start = day_words_at(sentence, at, habits)) {
    const size_t link = link_at(sentence, at, start->to);
    const auto end = link > 0 ? day_words_at(sentence, start->to + link, habits) : std::nullopt;
    const auto is_bare = [](const DayWords& words) { return words.month == 0 && !words.weekday; };
    if (end && (!is_bare(*start) || !is_bare(*end) || (habits.bare_days && !end->is_number))) {
      return range_of(*start, *end, habits);
    }
  }
  auto when = single_at(sentence, at, habits, after);
  const size_t link = when ? link_at(sentence, at, when->to) : 0;
  if (link > 0) {
    const DateHabits onward{habits.locale, habits.today, false, true};
    auto end = single_at(sentence, when->to + link, habits, when->first);
    if (end && end->last < when->first) {
      end = single_at(sentence, when->to + link, onward, when->first);
    }
    if (end && end->last >= when->first) {
      const auto form = end->form == When::Form::day ? When::Form::between : When::Form::period;
      return When{{at, end->to}, form, when->first, end->last};
    }
  }
  return when;
}

}  // namespace

std::vector<When> find_dates(const Sentence& sentence, const DateHabits& habits) {
  std::vector<When> dates;
  for (size_t at = 0; at < sentence.size();) {
    // "Not Friday but Thursday" starts afresh, where "in on Friday, out on Monday" follows on.
    const bool follows = !dates.empty() && dates.back().form == When::Form::day &&
                         !sentence.says_any("not instead or change move");
    auto when =
        when_at(sentence, at, habits, follows ? std::optional(dates.back().first) : std::nullopt);
    if (!when) {
      // A day that does not exist must not be read again as its month.
      const auto words = day_words_at(sentence, at, habits);
      at = words && words->month > 0 ? words->to : at + 1;
      continue;
    }
    if (sentence[at - 1] == "since") {
      *when = {{at - 1, when->to}, When::Form::period, when->first, habits.today};
    }
    at = dates.emplace_back(*when).to;
  }
  return dates;
}

std::optional<Length> length_at(const Sentence& sentence, size_t at, const Locale& locale) {
  const auto number = number_at(sentence, at, locale);
  if (!number && !sentence.is(at, "a")) {
    return std::nullopt;
  }
  size_t unit = number ? number->to : at + 1;
  unit += sentence[unit] == "-" ? 1 : 0;
  const int days = sentence.is(unit, "night nights day days") ? 1
                   : sentence.is(unit, "week weeks")          ? 7
                   : sentence.is(unit, "fortnight")           ? 14
                                                              : 0;
  const int count = number ? static_cast<int>(std::min(number->value, 9999.0)) : 1;
  return days * count > 0 ? std::optional(Length{{at, unit + 1}, days * count}) : std::nullopt;
}

}  // namespace decant
