#include "language/pointers.hpp"

#include <array>

#include "language/grammar.hpp"

namespace decant {

std::vector<Pointer> find_pointers(const Sentence& sentence, const Locale& locale) {
  using Kind = Pointer::Kind;
  constexpr std::array<std::pair<std::string_view, Kind>, 7> kKinds{{{"these", Kind::these},
                                                                     {"described", Kind::described},
                                                                     {"other", Kind::other},
                                                                     {"place", Kind::place},
                                                                     {"middle", Kind::middle},
                                                                     {"cheapest", Kind::cheapest},
                                                                     {"dearest", Kind::dearest}}};
  static const Grammar grammar("pointers.pointer");
  std::vector<Pointer> pointers;
  for (const Match& match : grammar.find(sentence, locale)) {
    Pointer pointer{match, Kind::it, match.whole("place"), match.whole("count", 1)};
    for (const auto& [name, kind] : kKinds) {
      pointer.kind = match.has(name) ? kind : pointer.kind;
    }
    pointers.push_back(pointer);
  }
  return pointers;
}

}  // namespace decant
