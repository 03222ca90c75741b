// Days, ranges of days and lengths of stay, as people say them.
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
};

struct Length : Span {
  int days = 0;
};

/// In order. Each day that has no year or month of its own follows the one before.
std::vector<When> find_dates(const Sentence& sentence, const DateHabits& habits);

/// "Three nights", "a week".
std::optional<Length> length_at(const Sentence& sentence, size_t at, const Locale& locale);

}  // namespace decant
