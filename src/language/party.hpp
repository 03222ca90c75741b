// How many people a group is, when it is told by who is in it.
#pragma once

#include <optional>

#include "base/locale.hpp"
#include "language/sentence.hpp"

namespace decant {

struct Party : Span {
  int count = 0;
};

/// "Two adults and a child", "my wife and me", "two couples". Nothing for a plain "4 people", for
/// someone who is only spoken of, or if some of them are not counted ("me and the kids").
std::optional<Party> find_party(const Sentence& sentence, Span words, const Locale& locale);

}  // namespace decant
