// Who is coming, as a number of people.
#pragma once

#include <optional>

#include "base/locale.hpp"
#include "language/sentence.hpp"

namespace decant {

struct Party : Span {
  int count = 0;
};

/// The first list of people in `scope`: "me, my wife and our two kids", "two couples". Nothing for
/// a plain count ("three guests"), or if one of them is not counted ("me and the kids").
std::optional<Party> find_party(const Sentence& sentence, Span scope, const Locale& locale);

}  // namespace decant
