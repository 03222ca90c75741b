// The names in an application's rows, as each of its languages says them.
#pragma once

#include <unordered_map>

#include "base/memo.hpp"
#include "encoder/encoding.hpp"
#include "interpret/learning/points.hpp"
#include "language/phrasebook/phrasebook.hpp"
#include "rows/row_texts.hpp"
#include "spec/spec.hpp"

namespace decant {

class Encoder;
class FitCache;

/// Immutable, and safe to share between threads. The encoders must outlive it.
class Lexicon {
 public:
  /// `multilingual` may be null, and then no word is matched by its meaning.
  Lexicon(const Spec& spec, const RowWords& rows, const Encoder& english,
          const Encoder* multilingual, const FitCache& cache);

  /// Whether a name has the folded word, in the singular or the plural.
  bool has_word(const std::string& word) const;
  bool has_translated_word(const TypedWord& token, const Phrasebook& book) const;
  /// Whether the English words say a name that the rows have in another language.
  bool has_english_name(std::vector<TypedWord> tokens, const Phrasebook& english) const;
  bool is_in_english() const { return is_in_english_; }

  /// Makes one token, with the rows' own wording as its meaning, of each name that is said.
  void mark_names(std::vector<TypedWord>& tokens, const Phrasebook& book) const;
  /// Gives unknown words the meaning that the translations of names have shown for them.
  void add_learnt(std::vector<TypedWord>& tokens, const Phrasebook& book) const;
  /// Gives a few unknown words the rows' word that is nearest in meaning. It runs the encoder.
  void add_nearest(std::vector<TypedWord>& tokens, const Phrasebook& book) const;
  /// Where the rows have another word for a thing than the phrasebook's, puts in theirs.
  void use_own_words(std::vector<GlossPiece>& pieces, std::span<const TypedWord> tokens,
                     const Phrasebook& book) const;

 private:
  using Table = std::unordered_map<std::string, std::string>;

  /// Each is by stems, joined with spaces.
  struct InLanguage {
    Table names;
    Table words;
    /// The places in `embedded_` of the words in every text whose translation has the stem.
    std::unordered_map<std::string, std::vector<size_t>> beside;
    Table spelt;  ///< Both again, by their very words.
    size_t longest = 0;
  };

  void add_language(const Language& language, const Strings& names);
  void add_english_of_words(const Phrasebook& first);
  void add_short_names(const Language& english, const Strings& names);
  void add_texts(const Language& language, const Strings& texts);
  std::string nearest_word(const TypedWord& token, const Phrasebook& book) const;
  std::string own_word(const std::string& english, std::span<const TypedWord> said,
                       const Phrasebook& book) const;

  std::string first_;
  bool is_in_english_ = true;
  Table words_;       ///< By their singulars.
  Table by_english_;  ///< Likewise, by their English, unless they are English.
  std::map<std::string, InLanguage> languages_;
  std::unordered_set<std::string> not_english_;  ///< What English translations stand for.
  const Encoder* multilingual_;
  Strings embedded_;
  size_t named_ = 0;  ///< So many of those, from the start, are words of names.
  Points embeddings_;
  mutable Memo<std::string> nearest_{1024};
};

}  // namespace decant
