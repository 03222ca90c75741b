// The pieces that dates are made of: a day with parts left unsaid, and a period such as "last
// week".
#pragma once

#include "language/dates.hpp"

namespace decant {

/// Zero stands for a part that was not said.
struct DayWords : Span {
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  std::optional<std::chrono::weekday> weekday;
  int weeks_on = 0;        ///< -1 for "last Friday", 1 for "next Friday", 2 for "Friday next week".
  bool is_number = false;  ///< Only a number, which is a day only beside a fuller date.
};

std::optional<DayWords> day_words_at(const Sentence& sentence, size_t at, const DateHabits& habits);

/// The first day that fits, from `anchor` on, or with `past` back from it. Nothing for 30 February.
std::optional<Date> settle_day(const DayWords& words, Date anchor, bool past);

/// Whatever is told from today: "tomorrow", "in three days", "last month", "the past two weeks".
std::optional<When> relative_at(const Sentence& sentence, size_t at, const DateHabits& habits);

/// From 1, or 0 if the word is not a month.
unsigned month_named(const std::string& word);

}  // namespace decant
