// Times of day, as people say them.
#pragma once

#include "base/locale.hpp"
#include "language/sentence.hpp"

namespace decant {

struct Hour : Span {
  TimeOfDay time;
};

/// In order. With `bare_hours`, "at 7" is a time too. Where nothing says which half of the day is
/// meant, one to seven o'clock are after noon.
std::vector<Hour> find_times(const Sentence& sentence, const Locale& locale, bool bare_hours);

}  // namespace decant
