// `"rows.counters"_words` is that list of the language's, looked up only once.
#pragma once

#include <algorithm>

#include "language/word_list.hpp"

namespace decant {

template <size_t Size>
struct ListName {
  constexpr ListName(const char (&name)[Size]) { std::copy_n(name, Size, text); }
  char text[Size]{};
};

template <ListName Name>
const WordList& operator""_words() {
  static const WordList& list = word_list(Name.text);
  return list;
}

}  // namespace decant
