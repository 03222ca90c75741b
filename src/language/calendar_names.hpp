// The names of months and weekdays, and the order of a date's figures, from ICU.
#pragma once

#include <string>

#include "base/locale.hpp"

namespace decant {

/// From 1 for January, or 0. The word is folded, and may be an abbreviation or have one typo.
unsigned month_named(const std::string& word);

/// Likewise, from 1 for Monday.
unsigned weekday_named(const std::string& word);

/// Whether 4/3 is in April.
bool puts_month_first(const Locale& locale);

}  // namespace decant
