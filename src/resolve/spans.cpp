#include "resolve/spans.hpp"

#include "base/text.hpp"

namespace decant {

bool ends_clause(const Sentence& sentence, size_t at) {
  const bool opens_next = sentence.is(at + 1, "grammar.subjects"_words) ||
                          sentence.is(at + 1, "grammar.auxiliaries"_words);
  return at >= sentence.size() || sentence.is(at, ", . ; ! ?") ||
         (sentence[at] == "-" && !sentence.word(at + 1).joined) ||
         sentence.is(at, "grammar.clause_joins"_words) ||
         (opens_next && sentence.is(at, "grammar.and"_words));
}

Span clause_around(const Sentence& sentence, size_t at) {
  Span clause{at, at};
  while (!ends_clause(sentence, clause.from - 1)) {
    --clause.from;
  }
  while (!ends_clause(sentence, clause.to)) {
    ++clause.to;
  }
  return clause;
}

std::optional<Span> find_phrase(const Sentence& sentence, Span words, const WordList& list) {
  for (size_t at = words.from; at < words.to; ++at) {
    if (const size_t length = sentence.phrase_at(at, list)) {
      return Span{at, at + length};
    }
  }
  return std::nullopt;
}

bool has_capital(const Sentence& sentence, size_t at) {
  const std::string typed = sentence.quote({at, at + 1});
  return sentence.is(at, Word::Kind::letters) && typed != lower(typed);
}

bool is_proper_noun(const Sentence& sentence, size_t at) {
  const std::string typed = sentence.quote({at, at + 1});
  return at > 0 && !sentence.is(at - 1, ". ! ? :") && sentence.is_content(at) &&
         has_capital(sentence, at) && typed == capitalise(lower(typed));
}

bool is_possessive(const Sentence& sentence, size_t at) {
  const std::string typed = sentence.quote({at, at + 1});
  return sentence.is_content(at) && (typed.ends_with("'s") || typed.ends_with("’s"));
}

size_t end_of_chunk(const Sentence& sentence, size_t at) {
  size_t end = at + 1;
  while (sentence.word(end).joined && !sentence.is(end, ", ; ! ?")) {
    ++end;
  }
  while (end > at && sentence.is(end - 1, Word::Kind::mark)) {
    --end;
  }
  return end;
}

}  // namespace decant
