// Values that are said against the current one: "two more", "10% off", "a week later".
#pragma once

#include "resolve/binding.hpp"

namespace decant {

/// 1 or -1 if the shape takes a difference itself, as one that adds or refunds does. Otherwise 0.
int direction_of(const Shape& shape);

/// The length in words of the percent sign after the amount. Zero if there is none.
size_t percent_after(const Sentence& sentence, const Amount& amount);

/// What the amount makes of the argument. Nothing if it is relative, and there is no one current
/// value or no direction. `words` are the amount with its noun.
Result<std::optional<double>> changed_number(Binding& binding, const Field& field,
                                             const Amount& amount, Span words);

/// The same for words that change it with no number: "double it", "my sister is joining us".
/// Nothing if there are none.
Result<std::optional<double>> changed_by_words(Binding& binding, const Field& field,
                                               bool counts_people);

/// A length of time, and what is done with it. With neither a shift nor a stretch it is only a
/// length: "for three nights".
struct Offset : Span {
  std::chrono::minutes length{0};
  int shift = 0;    ///< 1 for later, and -1 for earlier.
  int stretch = 0;  ///< 1 for longer, and -1 for shorter.

  std::chrono::days days() const { return std::chrono::floor<std::chrono::days>(length); }
  bool is_days() const { return length == days(); }
};

/// The last that no step has taken and that is not refused, in whole days or not.
std::optional<Offset> free_offset(const Binding& binding, bool in_days);

}  // namespace decant
