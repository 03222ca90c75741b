// Finds which of an application's languages a sentence is in, and rewrites it as English.
#pragma once

#include <mutex>
#include <optional>

#include "interpret/foreign/lexicon.hpp"
#include "language/gloss.hpp"

namespace decant {

class Store;

/// Safe to share between threads.
class Glosser {
 public:
  /// Null for an application that speaks only English. `multilingual` may be null.
  static Result<std::shared_ptr<Glosser>> open(std::shared_ptr<const Spec> spec, Store& store,
                                               std::shared_ptr<const Encoder> english,
                                               std::shared_ptr<const Encoder> multilingual,
                                               const Path& cache_dir = cache_folder());

  /// Reads the names in the rows again. It blocks.
  Result<> refresh(Store& store);

  enum class Effort { lists, model };

  /// Nothing for English that needs no change. `expected` is the language that wins a tie.
  std::optional<Gloss> gloss(std::string_view text, std::string_view expected, Effort effort) const;

  /// What is to be searched for, or read by the English models.
  std::string in_english(const std::string& text, std::string_view expected) const;
  /// The same for what the business wrote, in its first language. It is remembered.
  std::string written_in_english(const std::string& text) const;

  /// Whether the language has phrases, so that its glosses are English and not just a few words.
  bool glosses_fully(const Gloss& gloss) const;
  bool writes_english() const { return spec_->languages[0].phrasebook->language() == "en"; }
  const Encoder* multilingual() const { return multilingual_.get(); }

 private:
  Glosser() = default;

  std::shared_ptr<const Lexicon> lexicon() const;
  float english_score(std::span<const TypedWord> tokens) const;
  /// The likeliest, in order of preference.
  std::vector<const Language*> languages_of(const std::vector<TypedWord>& tokens,
                                            std::string_view expected, const Lexicon& names) const;
  Gloss gloss_in(const Language& language, std::string_view text, std::vector<TypedWord> tokens,
                 const Lexicon& names, Effort effort) const;

  std::shared_ptr<const Spec> spec_;
  std::shared_ptr<const Encoder> english_;
  std::shared_ptr<const Encoder> multilingual_;
  Path cache_dir_;
  Language in_english_;  ///< English is understood, whether or not it is listed.
  std::unordered_set<std::string> english_words_;
  mutable std::mutex mutex_;
  RowWords names_;
  std::shared_ptr<const Lexicon> lexicon_;
  mutable Memo<std::string> written_{4096};
};

}  // namespace decant
