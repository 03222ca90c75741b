// Days and ranges of days, as people say them.
#pragma once

#include <optional>

#include "base/locale.hpp"
#include "language/sentence.hpp"

namespace decant {

/// What the words leave open.
struct DateHabits {
  const Locale& locale;
  Date today;
  bool past = false;       ///< "March" is the last one, not the next.
  bool bare_days = false;  ///< "The 3rd" is a day, not a row on screen.
};

struct When : Span {
  enum class Form {
    day,
    between,  ///< "4 to 7 March": whether the last day counts depends on what it is for.
    period,   ///< "Last month": every day counts.
    weekend
  };

  Form form = Form::day;
  Date first;
  Date last;
  /// For "September to November", the first of November: where anything but a report ends.
  std::optional<Date> stop;
};

struct DatesRead {
  std::vector<When>
      dates;  ///< In order. A day that has no month of its own follows the one before.
  /// Said as dates, but there is no such day ("30 February") or no one range ("every Monday").
  std::vector<Span> unreadable;
};

DatesRead read_dates(const Sentence& sentence, const DateHabits& habits);

inline std::vector<When> find_dates(const Sentence& sentence, const DateHabits& habits) {
  return read_dates(sentence, habits).dates;
}

}  // namespace decant
