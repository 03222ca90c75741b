#include "language/party.hpp"

#include "base/text.hpp"
#include "language/amounts.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

constexpr double kLargestParty = 1e6;

struct Member : Party {
  bool is_counted = false;  ///< By a number. A plural without one has a count of zero.
};

int count_in(const WordList& list, const std::string& entry) {
  return static_cast<int>(parse_integer(list.value(entry)).value_or(0));
}

/// "Me", "our two kids", "a teenage son".
std::optional<Member> member_at(const Sentence& sentence, size_t at, const Locale& locale) {
  if (const size_t length = sentence.phrase_at(at, "party.selves"_words)) {
    return Member{{{at, at + length}, count_in("party.selves"_words, sentence.phrase(at, length))}};
  }
  size_t noun = at + (sentence.is(at, "party.leads"_words) ? 1 : 0);
  const auto number = number_at(sentence, noun, locale);
  noun = number ? number->to : noun;
  const auto is_noun = [&](size_t word) {
    return sentence.is(word, "party.one"_words) || sentence.is(word, "party.many"_words);
  };
  noun += noun > at && !is_noun(noun) && sentence.is(noun, "party.adjectives"_words) ? 1 : 0;
  if (noun == at || !is_noun(noun)) {
    return std::nullopt;
  }
  const bool is_one = sentence.is(noun, "party.one"_words);
  const int each = count_in(is_one ? "party.one"_words : "party.many"_words, sentence[noun]);
  const double times = number ? std::min(number->value, kLargestParty) : is_one ? 1 : 0;
  return Member{{{at, noun + 1}, each * static_cast<int>(times)}, number.has_value()};
}

}  // namespace

std::optional<Party> find_party(const Sentence& sentence, Span words, const Locale& locale) {
  for (size_t at = words.from; at < words.to; ++at) {
    if (const size_t length = sentence.phrase_at(at, "party.whole"_words);
        length > 0 && !sentence.is(at + length, "party.counted"_words) &&
        !sentence.is(at + length, "party.joins"_words)) {
      return Party{{at, at + length}, count_in("party.whole"_words, sentence.phrase(at, length))};
    }
    const auto first = member_at(sentence, at, locale);
    Party party{{at, at}};
    size_t members = 0;
    for (auto member = first; member; ++members) {
      if (member->count == 0) {
        return std::nullopt;
      }
      party.count += member->count;
      size_t next = party.to = member->to;
      while (sentence.is(next, "party.joins"_words) || sentence[next] == ",") {
        ++next;
      }
      member =
          next > party.to || member->is_counted ? member_at(sentence, next, locale) : std::nullopt;
    }
    if (members > 1 || (first && first->is_counted && !sentence.is(at, "party.leads"_words))) {
      return party;
    }
  }
  return std::nullopt;
}

}  // namespace decant
