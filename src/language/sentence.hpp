// A message as words, and ways of looking for phrases in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/value.hpp"
#include "language/word_list.hpp"

namespace decant {

/// Words `from` up to, and without, `to`.
struct Span {
  size_t from = 0;
  size_t to = 0;

  size_t size() const { return to - from; }
  bool holds(size_t word) const { return from <= word && word < to; }
  bool overlaps(Span other) const { return from < other.to && other.from < to; }
};

struct Word {
  enum class Kind { letters, digits, currency, mark, email, url };

  Kind kind = Kind::letters;
  std::string text;  ///< Folded, and without apostrophes. Digits keep their inner `.`, `,` and `:`.
  size_t begin = 0;  ///< Bytes of the message.
  size_t end = 0;
  bool joined = false;  ///< No space parts it from the word before.
};

/// Emoji, and the hyphens between letters, are in no word. A line break is the mark ",". Any index
/// may be asked about: before the first word and after the last there is an empty mark.
class Sentence {
 public:
  explicit Sentence(std::string_view text);

  size_t size() const { return words_.size(); }
  const Word& word(size_t at) const;
  const std::string& operator[](size_t at) const { return word(at).text; }
  const std::string& text() const { return text_; }
  /// Reads the word as another from now on. It is still quoted as it was typed.
  void mend(size_t at, std::string text) { words_.at(at).text = std::move(text); }
  /// As it was typed.
  std::string quote(Span span) const;

  /// Whether the word is in a space-separated list.
  bool is(size_t at, std::string_view list) const;
  bool is(size_t at, Word::Kind kind) const { return word(at).kind == kind; }
  /// Letters that are not a stop word.
  bool is_content(size_t at) const;
  bool says_any(std::string_view list) const;

  /// The length in words of the longest of the phrases, which `|` parts, that starts there.
  size_t phrase_at(size_t at, std::string_view phrases) const;
  /// The same for one that ends just before `end`.
  size_t phrase_before(size_t end, std::string_view phrases) const;
  /// The same for wording from a spec, in any case, singular or plural.
  size_t wording_at(size_t at, const Strings& wordings) const;

  /// The same four for a list of the language's.
  bool is(size_t at, const WordList& list) const { return list.has(word(at).text); }
  bool says_any(const WordList& list) const;
  size_t phrase_at(size_t at, const WordList& list) const;
  size_t phrase_before(size_t end, const WordList& list) const;
  /// `length` words as a list would hold them, to look up an entry's value.
  std::string phrase(size_t at, size_t length) const;

 private:
  std::string text_;
  std::vector<Word> words_;
};

}  // namespace decant
