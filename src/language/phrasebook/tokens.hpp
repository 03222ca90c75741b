// A sentence in any language, as the words that a phrasebook looks up.
#pragma once

#include <string>
#include <vector>

#include "language/sentence.hpp"

namespace decant {

struct TypedWord {
  /// How it came to be known, weakest first.
  enum class Known { no, as_typo, by_stem, as_compound, as_word, as_name };

  Word::Kind kind = Word::Kind::letters;
  std::string typed;
  std::string lower;  ///< With its accents.
  std::string folded;
  size_t begin = 0;  ///< Bytes of the sentence.
  size_t end = 0;
  bool has_capital = false;  ///< And does not open a clause.
  bool opens_name = false;   ///< It has a capital, and so has the next.
  bool in_code = false;      ///< It goes on from the one before, in a run such as "SW1A".

  Known known = Known::no;
  std::string base;  ///< The listed word that it is a form or a typo of.
  bool is_plural = false;
  std::string meaning;  ///< Its gloss, for a name or a word that no list has.

  bool is_word() const { return kind == Word::Kind::letters; }
  bool ends_clause() const;
};

/// Apostrophes and hyphens between letters separate words. Emoji and quotation marks are marks.
std::vector<TypedWord> tokens_of(std::string_view text);

}  // namespace decant
