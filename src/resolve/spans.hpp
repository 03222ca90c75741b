// Questions about runs of words that every step of reading asks.
#pragma once

#include <algorithm>
#include <optional>

#include "language/sentence.hpp"
#include "language/words_literal.hpp"

namespace decant {

inline bool inside(Span inner, Span outer) {
  return outer.from <= inner.from && inner.to <= outer.to;
}

template <class Spans, class Part = std::identity>
bool any_overlaps(const Spans& spans, Span words, Part part = {}) {
  return std::ranges::any_of(spans, [&](Span span) { return span.overlaps(words); }, part);
}

template <class Spans, class Part = std::identity>
bool any_holds(const Spans& spans, size_t at, Part part = {}) {
  return any_overlaps(spans, {at, at + 1}, part);
}

/// Whether a clause ends just before the word: it is a mark, or a word such as "but".
bool ends_clause(const Sentence& sentence, size_t at);
Span clause_around(const Sentence& sentence, size_t at);

/// The first of the list's phrases that starts within the words.
std::optional<Span> find_phrase(const Sentence& sentence, Span words, const WordList& list);

bool has_capital(const Sentence& sentence, size_t at);
/// Whether it has a capital that its place in the sentence does not explain.
bool is_proper_noun(const Sentence& sentence, size_t at);
/// Whether it was typed with "'s".
bool is_possessive(const Sentence& sentence, size_t at);

/// The end of the words that no space separates from this one, without closing punctuation.
size_t end_of_chunk(const Sentence& sentence, size_t at);

}  // namespace decant
