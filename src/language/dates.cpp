#include "language/dates.hpp"

#include "language/recurrence.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

using Days = std::chrono::days;
using Form = When::Form;

constexpr Days kOneDay{1};

/// Gives a match its days. What it leaves unsaid is the nearest to `anchor` that fits.
struct DateReader {
  Date today;
  Date anchor;
  bool past = false;

  std::optional<When> read(const Match& match) const {
    if (match.has("unreadable")) {
      return std::nullopt;
    }
    if (match.parts.size() > 1) {
      return read_range(match);
    }
    if (match.parts.empty()) {
      return match.has("shift") || match.has("run") ? derive(match, day(match, today))
                                                    : read_named(match);
    }
    const auto inner = DateReader{today, anchor, past || match.has("since")}.read(match.parts[0]);
    const auto when = inner ? derive(match, *inner) : std::nullopt;
    // Once it is over, "the first week of March" is next year's.
    if (when && !past && !match.has("shift") && !match.has("beyond") && when->last < anchor &&
        anchor <= inner->last) {
      const auto next = DateReader{today, inner->last + kOneDay}.read(match.parts[0]);
      return next ? derive(match, *next) : when;
    }
    return when;
  }

 private:
  static When day(Span words, Date date) { return {words, Form::day, date, date}; }

  static std::optional<When> first_in(const Match& match, Date first, Date last) {
    const std::vector<When> found = occurrences(match, first, last);
    return found.empty() ? std::nullopt : std::optional(found[0]);
  }

  static Date monday_of(Date date) {
    return date - (std::chrono::weekday(date) - std::chrono::Monday);
  }

  /// A day or period by its name alone.
  std::optional<When> read_named(const Match& match) const {
    if (match.has("year")) {
      constexpr int kFirstOfLastCentury = 60;
      const int said = match.whole("year");
      const int century = said >= 100 ? 0 : said < kFirstOfLastCentury ? 20 : 19;
      const std::chrono::year year(match.whole("century", century) * 100 + said);
      return first_in(match, year / 1 / 1, year / 12 / 31);
    }
    if (match.has("week")) {
      const Date monday = monday_of(today) + std::chrono::weeks(match.whole("week"));
      return first_in(match, monday, monday + Days(6));
    }
    const int step = match.whole("step");
    const int direction = step != 0 ? (step > 0 ? 1 : -1) : past ? -1 : 1;
    if (match.has("day") && match.has("weekday")) {
      // A weekday that does not go with its date is a mistake, not a date in some other year.
      const Days limit(match.has("month") ? 366 : 70);
      for (const int way : {direction, -direction}) {
        const auto when = nearest_occurrence(match, anchor, way, false);
        if (when && abs(when->first - anchor) <= (way == direction ? limit : limit / 6)) {
          return when;
        }
      }
      return std::nullopt;
    }
    if (!match.has("step")) {
      return nearest_occurrence(match, anchor, direction, match.has("not_today") && !past);
    }
    // "This Saturday" is this week's and "this March" this year's, even in a report.
    auto when = nearest_occurrence(match, today, step == 0 ? 1 : direction, step != 0);
    if (when && step == 0 && past &&
        (match.has("weekday") ? monday_of(when->first) > today
                              : std::chrono::year_month_day(when->first).year() >
                                    std::chrono::year_month_day(today).year())) {
      return nearest_occurrence(match, today, -1, false);
    }
    return when && std::abs(step) > 1 ? nearest_occurrence(match, when->first, direction, true)
                                      : when;
  }

  /// A day or period that is told by way of another.
  std::optional<When> derive(const Match& match, const When& inner) const {
    const int count = match.whole("count", 1);
    const double length = static_cast<double>((inner.last - inner.first).count() + 1);
    const auto at = [&](std::string_view share) {
      return inner.first + Days(static_cast<int>(length * match.number(share)));
    };
    if (const int shift = match.whole("shift"); shift != 0) {
      return day(match, moved(shift > 0 ? inner.last : inner.first, match, shift * count));
    }
    if (const int run = match.whole("run"); run != 0) {
      const Date near = inner.first + Days(match.whole("plus"));
      const Date far = moved(near, match, run * count);
      return match.has("stay")
                 ? When{match, Form::between, far, near}
                 : When{match, Form::period, std::min(near, far), std::max(near, far) - kOneDay};
    }
    if (const int beyond = match.whole("beyond"); beyond != 0) {
      return nearest_occurrence(match, beyond > 0 ? inner.last : inner.first, beyond, true);
    }
    if (match.has("since")) {
      return When{match, Form::between, inner.first, std::max(inner.first, today)};
    }
    if (match.has("from")) {
      const Date last = at("to") - kOneDay;
      const bool is_begun = match.has("left") && today <= last;
      return When{match, Form::period, is_begun ? std::max(at("from"), today) : at("from"), last};
    }
    if (match.has("at")) {
      return day(match, std::min(at("at"), inner.last));
    }
    return match.has("near") ? first_in(match, inner.first - Days(3), inner.first + Days(3))
                             : first_in(match, inner.first, inner.last);
  }

  /// Either end lends the other its month and year: "4 to 7 March", "March 4-7".
  std::optional<When> read_range(const Match& match) const {
    const Match& start = match.parts.front();
    Match end = match.parts.back();
    if (end.has("day") && end.has("year") && start.has("month")) {
      end.values.emplace("month", start.number("month"));
    }
    const auto both = [&](std::string_view name) { return start.has(name) && end.has(name); };
    const bool is_placed =
        start.has("year") || start.has("step") || start.has("week") || !start.parts.empty();
    const bool borrows =
        !is_placed &&
        (end.parts.empty() ? (start.has("day") || start.has("month") || both("nth")) &&
                                 (end.has("year") || (end.has("month") && !(past && both("month"))))
                           : both("day") || both("month") || both("weekday"));
    std::optional<When> first;
    std::optional<When> last;
    if (borrows) {
      // A report's range may end later in the month.
      const Days ahead(past ? std::max(end.whole("day") - start.whole("day"), 0) : 0);
      last = DateReader{today, anchor + ahead, past}.read(end);
      first = last ? DateReader{today, last->last, true}.read(start) : std::nullopt;
    } else if (first = read(start); first) {
      last = DateReader{today, first->first}.read(end);
      if (last && last->last < first->first && end.has("weekday")) {
        last = DateReader{first->first, first->first}.read(end);
      }
    }
    const bool is_reversed = both("month") && start.whole("month") == end.whole("month") &&
                             start.whole("day") > end.whole("day", 31) && !start.has("year");
    if (!first || !last || last->last < first->first || is_reversed) {
      return std::nullopt;
    }
    if (last->form == Form::period) {
      const auto stop = last->first > first->first && !end.has("from") ? std::optional(last->first)
                                                                       : std::nullopt;
      return When{match, Form::period, first->first, last->last, stop};
    }
    const bool counts_last = match.has("list") || end.number("at") == 1;
    return When{match, counts_last ? Form::period : Form::between, first->first, last->last};
  }
};

/// "The 3rd", or "the 3rd to the 5th", which may be rows on screen.
bool is_bare_day(const Match& match) {
  return match.parts.size() > 1 ? std::ranges::all_of(match.parts, is_bare_day) : match.has("bare");
}

}  // namespace

DatesRead read_dates(const Sentence& sentence, const DateHabits& habits) {
  static const Grammar grammar("dates.date");
  DatesRead read;
  std::vector<When>& dates = read.dates;
  for (const Match& match : grammar.find(sentence, habits.locale)) {
    // "Not Friday but Thursday" starts afresh, where "in on Friday, out on Monday" follows on.
    const bool follows = !dates.empty() && dates.back().form == Form::day && !match.has("month") &&
                         !sentence.says_any("dates.alternatives"_words);
    if (is_bare_day(match) && !habits.bare_days && !follows) {
      continue;
    }
    const DateReader reader{habits.today, follows ? dates.back().first : habits.today,
                            habits.past && !follows};
    const auto when = reader.read(match);
    if (!when) {
      read.unreadable.push_back(match);
    } else if (match.has("either") ||
               (match.has("list") && when->last - when->first != Days(match.parts.size() - 1))) {
      // Days that do not follow each other are no range.
      if (match.parts.size() > 2) {
        read.unreadable.push_back(match);
        continue;
      }
      dates.push_back({match.parts[0], Form::day, when->first, when->first});
      dates.push_back({match.parts[1], Form::day, when->last, when->last});
    } else if (match.has("stay") && follows && dates.back().first == when->first) {
      dates.back() = {{dates.back().from, match.to}, Form::between, when->first, when->last};
    } else {
      dates.push_back(*when);
    }
  }
  return read;
}

}  // namespace decant
