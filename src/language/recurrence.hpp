// Days and periods that come round: "Friday", "March", "a weekend", "the last Monday in May".
#pragma once

#include "language/dates.hpp"
#include "language/grammar.hpp"

namespace decant {

/// With the match's `days` or `months` added `times` times. A short month gives its last day.
Date moved(Date date, const Match& length, int times);

/// The occurrences from `first` to `last`, or only the match's `nth` of them.
std::vector<When> occurrences(const Match& match, Date first, Date last);

/// The nearest that is under way on `anchor` or lies in the `direction`, 1 or -1. With `skip`, one
/// that is under way does not count. Nothing for 30 February.
std::optional<When> nearest_occurrence(const Match& match, Date anchor, int direction, bool skip);

}  // namespace decant
