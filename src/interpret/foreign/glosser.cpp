#include "interpret/foreign/glosser.hpp"

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "interpret/learning/fit_cache.hpp"
#include "language/assent.hpp"
#include "language/figures.hpp"
#include "language/words.hpp"
#include "rows/row_texts.hpp"

namespace decant {

namespace {

/// What a word counts for, by how it is known.
constexpr float kInVocabulary = 0.6F;
constexpr float kAsCompound = 0.9F;
constexpr float kByStem = 0.5F;
/// Below this share of known words, a sentence may be in a language that has no phrases.
constexpr float kLeastKnown = 0.7F;

std::unordered_set<std::string> english_words_in(const Spec& spec) {
  std::unordered_set<std::string> words;
  const auto add = [&](std::string_view text) {
    for (std::string& word : words_of(text)) {
      words.insert(std::move(word));
    }
  };
  for (const EmbeddedFile& file : language_files()) {
    add(file.path.starts_with("en/") ? file.bytes : "");
  }
  for (const Language& language : spec.languages) {
    std::ranges::for_each(language.phrasebook->english(), add);
  }
  for (const Shape& shape : spec.shapes) {
    for (const Example& example : shape.examples) {
      add(spec.languages[0].phrasebook->language() == "en" ? example.text : "");
    }
  }
  return words;
}

float score_in(const Phrasebook& book, std::vector<TypedWord> tokens, const Lexicon& names) {
  book.recognise(tokens);
  float score = 0;
  size_t last = SIZE_MAX;
  for (const TypedWord& token : tokens) {
    if (std::exchange(last, token.begin) != token.begin) {
      score += token.known == TypedWord::Known::as_word       ? 1
               : token.known == TypedWord::Known::as_compound ? kAsCompound
               : token.known == TypedWord::Known::by_stem || names.has_translated_word(token, book)
                   ? kByStem
                   : 0;
    }
  }
  return score;
}

/// A name of several words in its translation, such as "Estados Unidos", outweighs all else.
float translated_names_in(const Phrasebook& book, std::vector<TypedWord> tokens,
                          const Lexicon& names) {
  const size_t words = tokens.size();
  std::erase_if(tokens, [&](const TypedWord& token) { return names.has_word(token.folded); });
  const size_t others = tokens.size();
  names.mark_names(tokens, book);
  return others == tokens.size() ? 0 : static_cast<float>(words);
}

/// A capital in mid-sentence marks a name to the readers.
void keep_capitals(std::vector<GlossPiece>& pieces, std::span<const TypedWord> tokens,
                   const Phrasebook& book) {
  for (GlossPiece& piece : pieces) {
    if (tokens[piece.tokens.from].has_capital &&
        ((piece.is_thing && !book.capitalises_nouns()) || is_country_name(piece.text))) {
      piece.text = capitalise(piece.text);
    }
  }
}

}  // namespace

Result<std::shared_ptr<Glosser>> Glosser::open(std::shared_ptr<const Spec> spec, Store& store,
                                               std::shared_ptr<const Encoder> english,
                                               std::shared_ptr<const Encoder> multilingual,
                                               const Path& cache_dir) {
  if (spec->languages.empty()) {
    return std::shared_ptr<Glosser>();
  }
  std::shared_ptr<Glosser> glosser(new Glosser());
  std::vector<Phrasebook::Flaw> none;
  glosser->in_english_ = {
      "en", spec->business.locale,
      std::make_shared<const Phrasebook>("en", std::span<const Phrasebook::File>(), none)};
  for (const Language& language : spec->languages) {
    glosser->in_english_ =
        language.phrasebook->language() == "en" ? language : glosser->in_english_;
  }
  glosser->english_words_ = english_words_in(*spec);
  glosser->spec_ = std::move(spec);
  glosser->english_ = std::move(english);
  glosser->multilingual_ = std::move(multilingual);
  glosser->cache_dir_ = cache_dir;
  TRY(glosser->refresh(store));
  return glosser;
}

Result<> Glosser::refresh(Store& store) {
  RowWords names;
  TRY(store.read([&](Connection& connection) -> Result<> {
    names = TRY(words_in_rows(connection, *spec_));
    return {};
  }));
  if (const std::scoped_lock lock(mutex_); lexicon_ && names == names_) {
    return {};
  }
  const FitCache cache(cache_dir_, multilingual_ ? multilingual_->fingerprint() : "");
  auto made = std::make_shared<const Lexicon>(*spec_, names, *english_, multilingual_.get(), cache);
  const std::scoped_lock lock(mutex_);
  names_ = std::move(names);
  lexicon_ = std::move(made);
  return {};
}

std::shared_ptr<const Lexicon> Glosser::lexicon() const {
  const std::scoped_lock lock(mutex_);
  return lexicon_;
}

float Glosser::english_score(std::span<const TypedWord> tokens) const {
  float score = 0;
  for (const TypedWord& token : tokens) {
    const std::string& word = token.lower;
    score += english_words_.contains(word) || english_words_.contains(singular(word)) ? 1
             : word.size() > 2 && word == token.folded && english_->knows_word(word) ? kInVocabulary
                                                                                     : 0;
  }
  return score;
}

std::vector<const Language*> Glosser::languages_of(const std::vector<TypedWord>& tokens,
                                                   std::string_view expected,
                                                   const Lexicon& names) const {
  // A row's name is the same in any language.
  std::vector<TypedWord> words;
  std::ranges::copy_if(tokens, std::back_inserter(words), [&](const TypedWord& token) {
    return token.is_word() && !names.has_word(token.folded);
  });
  // Nor does an English address make English of a conversation in another language.
  std::vector<TypedWord> plain;
  std::ranges::copy_if(words, std::back_inserter(plain), [&](const TypedWord& token) {
    return expected == in_english_.code || (!token.has_capital && !token.opens_name);
  });
  float best = english_score(plain);
  std::vector<const Language*> found{&in_english_};
  if (expected == in_english_.code && !words.empty() && best == static_cast<float>(words.size())) {
    return found;
  }
  std::vector<const Language*> bare;
  for (const Language& language : spec_->languages) {
    const Phrasebook& book = *language.phrasebook;
    if (book.language() == "en") {
      continue;
    }
    bare.insert(bare.end(), book.has_phrases() ? 0 : 1, &language);
    const float score = score_in(book, words, names) + translated_names_in(book, tokens, names);
    found.resize(score > best ? 0 : found.size());
    found.insert(found.end(), score >= best ? 1 : 0, &language);
    best = std::max(best, score);
  }
  // Titles and names are often English, and say nothing of the sentence around them.
  std::erase_if(words, [](const TypedWord& token) { return token.has_capital; });
  const auto is_known = [&](const TypedWord& token) {
    return (found[0] == &in_english_ ? english_score({&token, 1})
                                     : score_in(*found[0]->phrasebook, {token}, names)) > 0;
  };
  if (!bare.empty() && static_cast<float>(std::ranges::count_if(words, is_known)) <
                           kLeastKnown * static_cast<float>(words.size())) {
    found = bare;
  }
  std::ranges::stable_partition(found, [&](const Language* one) { return one->code == expected; });
  return found;
}

Gloss Glosser::gloss_in(const Language& language, std::string_view text,
                        std::vector<TypedWord> tokens, const Lexicon& names, Effort effort) const {
  const Phrasebook& book = *language.phrasebook;
  names.mark_names(tokens, book);
  if (book.language() == "en") {
    for (TypedWord& token : tokens) {
      token.known = std::max(token.known, TypedWord::Known::as_word);
    }
    return {language.code, text, tokens, book.rewrite(tokens)};
  }
  convert_figures(tokens, language.locale, spec_->business.locale);
  book.recognise(tokens);
  names.add_learnt(tokens, book);
  book.mend_typos(tokens);
  if (effort == Effort::model) {
    names.add_nearest(tokens, book);
  }
  std::vector<GlossPiece> pieces = book.rewrite(tokens);
  names.use_own_words(pieces, tokens, book);
  keep_capitals(pieces, tokens, book);
  return {language.code, text, tokens, pieces};
}

std::optional<Gloss> Glosser::gloss(std::string_view text, std::string_view expected,
                                    Effort effort) const {
  const std::shared_ptr<const Lexicon> names = lexicon();
  const std::vector<TypedWord> tokens = tokens_of(text);
  expected = expected.empty() ? spec_->languages[0].code : expected;
  const std::vector<const Language*> likeliest = languages_of(tokens, expected, *names);
  if (likeliest[0] == &in_english_ && names->is_in_english() &&
      !names->has_english_name(tokens, *in_english_.phrasebook)) {
    // A word that no language lists, and that is no English either, may still name a thing.
    const bool is_foreign = likeliest.size() > 1 && tokens.size() == 1 && tokens[0].is_word() &&
                            !names->has_word(tokens[0].folded) && english_score(tokens) == 0;
    std::optional<Gloss> guess =
        is_foreign ? std::optional(gloss_in(*likeliest[1], text, tokens, *names, effort))
                   : std::nullopt;
    return guess && guess->coverage() == 1 &&
                   std::ranges::any_of(
                       words_of(guess->text()),
                       [&](const std::string& word) { return names->has_word(word); })
               ? guess
               : std::nullopt;
  }
  Gloss first = gloss_in(*likeliest[0], text, tokens, *names, effort);
  // With nothing else to go by, "ja" is a yes, and no laugh.
  for (size_t at = 1; at < likeliest.size() && likeliest[0]->code != expected &&
                      read_assent(first.text()) == Assent::none;
       ++at) {
    if (Gloss other = gloss_in(*likeliest[at], text, tokens, *names, Effort::lists);
        read_assent(other.text()) != Assent::none) {
      return other;
    }
  }
  return first.text().empty() ? std::nullopt : std::optional(std::move(first));
}

std::string Glosser::in_english(const std::string& text, std::string_view expected) const {
  const std::optional<Gloss> found = gloss(text, expected, Effort::model);
  return found ? found->text() : text;
}

std::string Glosser::written_in_english(const std::string& text) const {
  return writes_english() ? text : written_.of(text, [&] {
    const std::optional<Gloss> found = gloss(text, "", Effort::lists);
    return found ? found->text() : text;
  });
}

bool Glosser::glosses_fully(const Gloss& gloss) const {
  const Language* language = spec_->language_coded(gloss.language());
  return !language || language->phrasebook->language() == "en" ||
         language->phrasebook->has_phrases();
}

}  // namespace decant
