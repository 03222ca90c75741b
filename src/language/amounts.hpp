// Numbers and sums of money, in digits or in words, and the bounds that they set.
#pragma once

#include <optional>

#include "base/locale.hpp"
#include "language/sentence.hpp"

namespace decant {

struct Amount : Span {
  enum class Bound { none, at_least, at_most, about };

  double value = 0;
  bool is_money = false;
  Bound bound = Bound::none;
  Span whole;  ///< With the words that make it a bound.
};

/// A number alone: "1 250,50", "twenty-one", "half a dozen".
std::optional<Amount> number_at(const Sentence& sentence, size_t at, const Locale& locale);

/// "Third", "3rd", "twenty-first".
std::optional<Amount> ordinal_at(const Sentence& sentence, size_t at);

/// In order. A range is two amounts. The "one" of "the blue one" is none.
std::vector<Amount> find_amounts(const Sentence& sentence, const Locale& locale);

}  // namespace decant
