#include "language/day_words.hpp"

#include "base/text.hpp"
#include "language/amounts.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

namespace chrono = std::chrono;

/// As the northern hemisphere has them, from March.
constexpr std::array<std::string_view, 4> kSeasons{"spring", "summer", "autumn", "winter"};

/// From 1: the name that the word is, or is the first letters of, or is a slip for.
unsigned calendar_name(const std::string& word, const Strings& names) {
  for (unsigned at = 0; at < names.size() && word.size() >= 3; ++at) {
    const bool shortened = names[at].starts_with(word) && (word.size() <= 4 || word == "thurs");
    const bool slipped = names[at].size() >= 7 && word.size() >= 6 && word[0] == names[at][0] &&
                         edit_distance(word, names[at]) == 1;
    if (word == names[at] || shortened || slipped) {
      return at + 1;
    }
  }
  return 0;
}

std::optional<chrono::weekday> weekday_at(const Sentence& sentence, size_t at) {
  static const Strings names =
      split("monday tuesday wednesday thursday friday saturday sunday", ' ');
  const unsigned day = calendar_name(sentence[at], names);
  const bool is_plain_word = sentence.is(at, "sun sat wed") && sentence.is_content(at + 1) &&
                             !sentence.is(at + 1, "night until till through morning evening");
  const bool follows_article = sentence.is(at, "sun sat wed") && sentence.is(at - 1, "the a i of");
  return day == 0 || is_plain_word || follows_article ? std::nullopt
                                                      : std::optional(chrono::weekday(day));
}

int whole_at(const Sentence& sentence, size_t at, int least, int most) {
  const int64_t number = parse_integer(sentence[at]).value_or(0);
  return number >= least && number <= most ? static_cast<int>(number) : 0;
}

/// "2027-03-04", "4/3/27", "4/3", "4.3.2027", in the locale's order unless only the other can be.
std::optional<DayWords> figures_at(const Sentence& sentence, size_t at, const Locale& locale) {
  Strings parts = split(sentence[at], '.');
  const bool dotted = parts.size() > 1;
  const std::string& mark = sentence[at + 1];
  size_t end = at + 1;
  for (; !dotted && among(mark, "/ -") && sentence[end] == mark && sentence.word(end).joined &&
         sentence.is(end + 1, Word::Kind::digits) && parts.size() < 3;
       end += 2) {
    parts.push_back(sentence[end + 1]);
  }
  std::vector<int> numbers;
  for (const std::string& part : parts) {
    numbers.push_back(part.size() <= 4 ? static_cast<int>(parse_integer(part).value_or(0)) : 0);
  }
  if (has(numbers, 0) || (parts.size() != 3 && (parts.size() != 2 || dotted || mark != "/"))) {
    return std::nullopt;
  }
  numbers.resize(3);
  if (numbers[0] > 31) {
    std::swap(numbers[0], numbers[2]);
  } else if (numbers[1] > 12 || (locale.tag().ends_with("US") && !dotted && numbers[0] <= 12)) {
    std::swap(numbers[0], numbers[1]);
  }
  const int year = numbers[2] > 0 && numbers[2] < 100 ? numbers[2] + 2000 : numbers[2];
  return numbers[0] == 0 || numbers[0] > 31 || numbers[1] > 12
             ? std::nullopt
             : std::optional(DayWords{{at, end},
                                      year,
                                      static_cast<unsigned>(numbers[1]),
                                      static_cast<unsigned>(numbers[0])});
}

std::optional<DayWords> day_number_at(const Sentence& sentence, size_t at, const Locale& locale) {
  const size_t start = at + (sentence[at] == "the" ? 1 : 0);
  const auto ordinal = ordinal_at(sentence, start);
  const auto number = ordinal ? ordinal : number_at(sentence, start, locale);
  if (!number || number->value < 1 || number->value > 31 ||
      sentence[start].find_first_of(".,") != std::string::npos ||
      sentence.is(number->to, "am pm oclock night nights day days people guests adults one")) {
    return std::nullopt;
  }
  DayWords words{{at, number->to}, 0, 0, static_cast<unsigned>(number->value)};
  words.is_number = !ordinal;
  return words;
}

std::optional<DayWords> holiday_at(const Sentence& sentence, size_t at) {
  for (const auto& [names, month, day] : {std::tuple("christmas eve|xmas eve", 12U, 24U),
                                          {"christmas|christmas day|xmas", 12U, 25U},
                                          {"new years eve", 12U, 31U},
                                          {"new years day", 1U, 1U},
                                          {"valentines day", 2U, 14U}}) {
    if (const size_t length = sentence.phrase_at(at, names)) {
      return DayWords{{at, at + length}, 0, month, day};
    }
  }
  return std::nullopt;
}

/// "4 March", "the 4th of March 2027", "March 4th, 2027", "the 4th".
std::optional<DayWords> spelled_at(const Sentence& sentence, size_t at, const Locale& locale) {
  const unsigned month_first = month_named(sentence[at]);
  const size_t skip = month_first == 0 ? 0 : sentence[at + 1] == "." ? 2 : 1;
  auto words = day_number_at(sentence, at + skip, locale);
  if (!words) {
    return std::nullopt;
  }
  words->from = at;
  words->month = month_first;
  const size_t after = words->to + (sentence[words->to] == "of" ? 1 : 0);
  const bool may_is_verb = sentence[after] == "may" && sentence.is(after + 1, "be i we have");
  if (month_first == 0 && month_named(sentence[after]) > 0 && !may_is_verb) {
    words->month = month_named(sentence[after]);
    words->to = after + 1;
  }
  words->is_number &= words->month == 0;
  const size_t year = words->to + (sentence[words->to] == "," ? 1 : 0);
  if (whole_at(sentence, year, 1900, 2200) > 0) {
    words->year = whole_at(sentence, year, 1900, 2200);
    words->to = year + 1;
  }
  return words;
}

Date months_on(Date date, int months) {
  const chrono::year_month_day moved = chrono::year_month_day(date) + chrono::months(months);
  return moved.ok() ? Date(moved) : Date(moved.year() / moved.month() / chrono::last);
}

std::optional<Date> shifted(Date date, const std::string& unit, int count) {
  const std::string name = singular(unit);
  if (among(name, "day week fortnight")) {
    return date + chrono::days(count * (name == "day" ? 1 : name == "week" ? 7 : 14));
  }
  if (among(name, "month quarter year")) {
    return months_on(date, count * (name == "month" ? 1 : name == "quarter" ? 3 : 12));
  }
  return std::nullopt;
}

/// The week, weekend, month, quarter, season or year that is `step` on from today's. Weeks start on
/// Monday.
std::optional<When> period_of(Span span, const std::string& unit, int step, Date today) {
  const chrono::year_month_day now(today);
  const Date monday = today - (chrono::weekday(today) - chrono::Monday);
  if (unit == "weekend") {
    const Date saturday = monday + chrono::days(5 + 7 * step);
    return When{span, When::Form::weekend, saturday, saturday + chrono::days(1)};
  }
  const auto season = std::ranges::find(kSeasons, unit == "fall" ? "autumn" : unit);
  if (season != kSeasons.end()) {
    const chrono::month opening(static_cast<unsigned>(3 + 3 * (season - kSeasons.begin())));
    Date start = now.year() / opening / 1;
    // "This winter" in February began in December, and "last summer" is the last that has ended.
    if (step < 0) {
      while (months_on(start, 3) > today) {
        start = months_on(start, -12);
      }
    } else if (step == 0 ? months_on(start, -9) > today : start <= today) {
      start = months_on(start, step == 0 ? -12 : 12);
    }
    return When{span, When::Form::period, start, months_on(start, 3) - chrono::days(1)};
  }
  if (!among(unit, "week month quarter year")) {
    return std::nullopt;
  }
  const unsigned month = static_cast<unsigned>(now.month());
  const unsigned opening = unit == "year" ? 1 : unit == "quarter" ? month - (month - 1) % 3 : month;
  const Date start = unit == "week" ? monday : Date(now.year() / chrono::month(opening) / 1);
  return When{span, When::Form::period, *shifted(start, unit, step),
              *shifted(start, unit, step + 1) - chrono::days(1)};
}

/// "Two weeks ago", "in three days", "the last 30 days", "the past month".
std::optional<When> counted_at(const Sentence& sentence, size_t at, const DateHabits& habits) {
  const size_t lead =
      sentence.phrase_at(at, "in|last|past|previous|next|the last|the past|the next");
  const auto number = number_at(sentence, at + lead, habits.locale);
  const bool one = sentence.is(at + lead, "a an") && !number;
  const size_t unit = number ? number->to : at + lead + (one ? 1 : 0);
  const int count = number ? static_cast<int>(std::min(number->value, 9999.0)) : 1;
  const auto back = shifted(habits.today, sentence[unit], -count);
  const auto ahead = shifted(habits.today, sentence[unit], count);
  if (!back) {
    return std::nullopt;
  }
  if (sentence[unit + 1] == "ago") {
    return When{{at, unit + 2}, When::Form::day, *back, *back};
  }
  const size_t trail = sentence.phrase_at(unit + 1, "from now|from today");
  if (trail > 0 || (sentence[at] == "in" && (number || one))) {
    return When{{at, unit + 1 + trail}, When::Form::day, *ahead, *ahead};
  }
  if (lead == 0 || sentence[at] == "in" || (!number && lead == 1 && sentence[at] != "past")) {
    return std::nullopt;
  }
  const chrono::days day(1);
  return sentence[at + lead - 1] == "next"
             ? When{{at, unit + 1}, When::Form::period, habits.today, *ahead - day}
             : When{{at, unit + 1}, When::Form::period, *back + day, habits.today};
}

}  // namespace

unsigned month_named(const std::string& word) {
  static const Strings names = split(
      "january february march april may june july august september october november december", ' ');
  return calendar_name(word, names);
}

std::optional<DayWords> day_words_at(const Sentence& sentence, size_t at,
                                     const DateHabits& habits) {
  const size_t lead = sentence.phrase_at(at, "this|next|last|coming|this coming");
  if (const auto weekday = weekday_at(sentence, at + lead)) {
    const size_t end = at + lead + 1;
    auto dated = day_words_at(sentence, end + (sentence[end] == "," ? 1 : 0), habits);
    if (dated && !dated->is_number && dated->day > 0) {
      dated->from = at;
      dated->weekday = weekday;
      return dated;
    }
    const size_t trail = sentence.phrase_at(end, "next week|of next week");
    // Said on a Friday, "Friday" is a week away, and only "this Friday" is today.
    const bool is_later = sentence[at] == "next" || (lead == 0 && !habits.past);
    const int weeks_on = is_later ? 1 : sentence[at] == "last" ? -1 : 0;
    return DayWords{{at, end + trail}, 0, 0, 0, weekday, trail > 0 ? 2 : weeks_on};
  }
  for (const auto& words : {figures_at(sentence, at, habits.locale), holiday_at(sentence, at)}) {
    if (words) {
      return words;
    }
  }
  return spelled_at(sentence, at, habits.locale);
}

std::optional<Date> settle_day(const DayWords& words, Date anchor, bool past) {
  const chrono::days day(1);
  if (words.day == 0) {
    const chrono::weekday today(anchor);
    if (words.weeks_on == 2) {
      return anchor - (today - chrono::Monday) + 7 * day + (*words.weekday - chrono::Monday);
    }
    const bool back = words.weeks_on < 0 || (past && words.weeks_on == 0);
    const Date from = anchor + words.weeks_on * day;
    return back ? from - (chrono::weekday(from) - *words.weekday)
                : from + (*words.weekday - chrono::weekday(from));
  }
  const chrono::year_month_day now(anchor);
  constexpr int kMonthsToALeapDay = 96;
  for (int step = 0; step <= kMonthsToALeapDay; ++step) {
    const auto month = now.year() / now.month() + chrono::months(past ? -step : step);
    const auto date = (words.year > 0 ? chrono::year(words.year) : month.year()) /
                      (words.month > 0 ? chrono::month(words.month) : month.month()) /
                      chrono::day(words.day);
    if (date.ok() && (words.year > 0 || (past ? Date(date) <= anchor : Date(date) >= anchor))) {
      return date;
    }
  }
  return std::nullopt;
}

std::optional<When> relative_at(const Sentence& sentence, size_t at, const DateHabits& habits) {
  for (const auto& [phrases, offset] :
       {std::pair("day after tomorrow|the day after tomorrow", 2),
        {"day before yesterday|the day before yesterday", -2},
        {"today|tonight|tonite|this morning|this afternoon|this evening", 0},
        {"tomorrow|tomorow|tommorow|tommorrow|tmrw", 1},
        {"yesterday|last night", -1}}) {
    if (const size_t length = sentence.phrase_at(at, phrases)) {
      const Date date = habits.today + chrono::days(offset);
      return When{{at, at + length}, When::Form::day, date, date};
    }
  }
  if (const size_t length = sentence.phrase_at(at, "year to date|ytd")) {
    return period_of({at, at + length}, "year", 0, habits.today);
  }
  if (const auto counted = counted_at(sentence, at, habits)) {
    return counted;
  }
  if (sentence.is(at, "this current next last previous") ||
      sentence.phrase_at(at, "the weekend") > 0) {
    const int step = sentence[at] == "next" ? 1 : sentence.is(at, "last previous") ? -1 : 0;
    return period_of({at, at + 2}, sentence[at + 1], step, habits.today);
  }
  return std::nullopt;
}

}  // namespace decant
