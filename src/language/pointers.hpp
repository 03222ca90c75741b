// Words that point at rows on screen.
#pragma once

#include "base/locale.hpp"
#include "language/sentence.hpp"

namespace decant {

struct Pointer : Span {
  enum class Kind {
    it,         ///< "it", "this", "that one"
    these,      ///< "these", "both", "all of them"
    described,  ///< The "one" of "the blue one".
    other,
    place,  ///< "the second", "the last two"
    middle,
    cheapest,
    dearest
  };

  Kind kind = Kind::it;
  int place = 0;  ///< From 1, or from -1 at the end.
  int count = 1;  ///< For `these`: 2 for "both", and 0 for all of them.
};

std::vector<Pointer> find_pointers(const Sentence& sentence, const Locale& locale);

}  // namespace decant
