#include "language/party.hpp"

#include "language/grammar.hpp"

namespace decant {

std::optional<Party> find_party(const Sentence& sentence, Span scope, const Locale& locale) {
  static const Grammar grammar("party.party");
  for (const Match& match : grammar.find(sentence, locale)) {
    Party party{match, match.whole("unnamed")};
    bool is_counted = true;
    for (const Match& member : match.parts) {
      party.count += member.whole("count", 1) * member.whole("size", 1);
      is_counted = is_counted && !member.has("uncounted");
    }
    if (is_counted && scope.holds(party.from) && party.to <= scope.to) {
      return party;
    }
  }
  return std::nullopt;
}

}  // namespace decant
