// Rewrites one language's sentences as plain English. docs/phrasebooks.md describes its files.
#pragma once

#include <memory>
#include <unordered_set>

#include "language/phrasebook/rules.hpp"
#include "language/phrasebook/tokens.hpp"
#include "language/word_list.hpp"

namespace decant {

/// A word of a gloss, and the tokens that it stands for.
struct GlossPiece {
  std::string text;
  Span tokens;
  bool joined = false;    ///< No space comes before it.
  bool as_typed = false;  ///< It has no `text`.
  bool is_thing = false;  ///< It is a noun or an adjective, and no grammar.
};

/// Immutable, and safe to share between threads.
class Phrasebook {
 public:
  struct File {
    std::string path;
    std::string_view text;
  };
  struct Flaw {
    std::string path;
    int line = 0;
    std::string message;
  };

  /// An earlier file's lines come first. Those that are flawed are left out. With no files, it has
  /// only ICU's numbers and calendar.
  Phrasebook(std::string language, std::span<const File> files, std::vector<Flaw>& flaws);

  const std::string& language() const { return language_; }
  bool has_phrases() const { return has_phrases_; }
  bool capitalises_nouns() const { return capitalises_nouns_; }
  bool looks_like_name(const TypedWord& token) const {
    return (token.has_capital || token.opens_name) && !capitalises_nouns_;
  }
  /// Whether a pattern has the folded word.
  bool knows(const std::string& word) const { return words_.contains(word); }
  /// Every word of its glosses.
  const std::unordered_set<std::string>& english() const { return english_; }
  /// The key that a word in lower case shares with its other forms.
  std::string stem(std::string_view word) const;

  /// Whether the word is listed, or is a form of one that is, which becomes its `base`.
  bool find_base(TypedWord& token) const;
  /// Finds the listed word for each token that has no meaning yet, and splits compounds.
  void recognise(std::vector<TypedWord>& tokens) const;
  /// For the words that are unknown even then.
  void mend_typos(std::vector<TypedWord>& tokens) const;

  std::vector<GlossPiece> rewrite(std::span<const TypedWord> tokens) const;

 private:
  class Rewriter;
  struct Listed {
    std::string lower;
    bool is_thing = false;
    bool is_grammar = false;
    bool stands_alone = false;  ///< It is a whole pattern, and not only a word in a longer one.
  };

  void read_habits(std::string_view text);
  Result<> add_line(const ListLine& line, bool is_thing);
  size_t root_of(const std::string& list);
  size_t add_step(size_t node, const PatternStep& step, const PhraseRules::Entry& entry,
                  const std::string& list);
  bool has_accented(const TypedWord& token) const { return accented_.contains(token.lower); }

  std::string misspelt_word(const std::string& word) const;
  std::vector<TypedWord> split_compound(const TypedWord& token, size_t most_parts) const;

  std::string language_;
  PhraseRules rules_;
  bool has_phrases_ = false;
  bool capitalises_nouns_ = false;
  Strings plurals_;
  Strings links_;  ///< Between the parts of a compound. Empty if the language makes none.
  std::vector<std::pair<std::string, std::string>> spellings_;
  std::map<std::string, Listed> words_;  ///< By the folded word.
  std::unordered_map<std::string, Strings> by_stem_;
  std::unordered_set<std::string> accented_;
  std::unordered_set<std::string> english_;
};

/// spelled.cpp: the lists `number`, `ordinal`, `month` and `weekday`, as ICU has them.
std::vector<ListLine> spelled_lines(const std::string& language);

}  // namespace decant
