// What the value grammars promise of any text, for the seeded test and the fuzzer.
#pragma once

#include "language/amounts.hpp"
#include "language/dates.hpp"
#include "language/party.hpp"
#include "language/pointers.hpp"
#include "language/times.hpp"

namespace decant {

template <class Spans>
bool lie_in_order(const Spans& spans, const Sentence& sentence) {
  size_t free_from = 0;
  return std::ranges::all_of(spans, [&](const Span& span) {
    return std::exchange(free_from, span.to) <= span.from && span.from < span.to &&
           span.to <= sentence.size();
  });
}

/// Empty if the text breaks none.
inline std::string_view broken_value_promise(std::string_view text, const DateHabits& habits) {
  const Sentence sentence(text);
  const DatesRead read = read_dates(sentence, habits);
  const std::vector<Hour> hours = find_times(sentence, habits.locale, true);
  const auto party = find_party(sentence, {0, sentence.size()}, habits.locale);
  if (!lie_in_order(read.dates, sentence) || !lie_in_order(read.unreadable, sentence) ||
      !lie_in_order(hours, sentence) ||
      !lie_in_order(find_amounts(sentence, habits.locale), sentence) ||
      !lie_in_order(find_pointers(sentence, habits.locale), sentence)) {
    return "values lie in the sentence, in order, and share no word";
  }
  for (const When& when : read.dates) {
    if (when.last < when.first || !parse_date(date_text(when.first)) ||
        !parse_date(date_text(when.last))) {
      return "a range runs forward, between dates that can be written";
    }
  }
  for (const Hour& hour : hours) {
    if (hour.time < TimeOfDay(0) || hour.time >= std::chrono::days(1)) {
      return "a time is in the day";
    }
  }
  return party && party->count < 1 ? "a party has someone in it" : "";
}

}  // namespace decant
