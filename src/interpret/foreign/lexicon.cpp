#include "interpret/foreign/lexicon.hpp"

#include <numeric>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "interpret/features.hpp"
#include "interpret/learning/ridge.hpp"
#include "language/amounts.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

constexpr size_t kLongestNameInWords = 8;
constexpr size_t kLeastLetters = 3;
constexpr size_t kMostWordsEmbedded = 2000;
constexpr size_t kMostWordsGuessed = 3;
/// Rare words all lie near each other, so one must also stand out from the next few.
constexpr float kSameThing = 0.85F;
constexpr float kStandsOut = 0.22F;
constexpr size_t kRivalWords = 5;
/// Among the words of a text whose translation has the word, less is enough.
constexpr float kLikelyBeside = 0.5F;

std::string stems_of(std::span<const TypedWord> tokens, const Phrasebook& book) {
  Strings stems;
  for (const TypedWord& token : tokens) {
    stems.push_back(book.stem(token.folded));
  }
  return join(stems, " ");
}

bool is_unknown_word(const TypedWord& token, const Phrasebook& book) {
  return token.is_word() && token.known == TypedWord::Known::no &&
         token.folded.size() > kLeastLetters && !book.looks_like_name(token);
}

bool tells_a_thing(const std::string& word) {
  return word.size() >= kLeastLetters && !is_stop_word(word) &&
         std::isdigit(static_cast<unsigned char>(word[0])) == 0 &&
         !number_at(Sentence(word), 0, Locale());
}

std::string entry_of(const std::unordered_map<std::string, std::string>& table,
                     const std::string& key) {
  const auto found = table.find(key);
  return found == table.end() ? "" : found->second;
}

Strings commonest(const std::map<std::string, size_t>& uses) {
  const auto all = std::views::keys(uses);
  Strings words(all.begin(), all.end());
  std::ranges::stable_sort(words, std::greater(),
                           [&](const std::string& word) { return uses.at(word); });
  words.resize(std::min(words.size(), kMostWordsEmbedded));
  return words;
}

/// Counts which words stand in a name when a stem stands in its translation.
class Alignment {
 public:
  void add(const std::string& name, std::span<const TypedWord> translation,
           const Phrasebook& book) {
    std::set<std::string> left;
    for (const std::string& word : words_of(name)) {
      if (tells_a_thing(word)) {
        left.insert(singular(word));
        ++uses_[singular(word)];
      }
    }
    for (const TypedWord& token : translation) {
      left.erase(singular(token.folded));
    }
    for (const TypedWord& token : translation) {
      for (const std::string& word :
           token.folded.size() > kLeastLetters ? left : std::set<std::string>()) {
        ++together_[book.stem(token.folded)][word];
      }
    }
  }

  /// For each stem, the words that go with it every time. Of those, the rarest say most.
  std::unordered_map<std::string, std::string> best() const {
    std::unordered_map<std::string, std::string> found;
    for (const auto& [stem, counts] : together_) {
      const size_t most = std::ranges::max(std::views::values(counts));
      std::map<size_t, Strings> by_uses;
      for (const auto& [word, count] : counts) {
        by_uses[count == most ? uses_.at(word) : SIZE_MAX].push_back(word);
      }
      if (const Strings& words = by_uses.begin()->second; words.size() == 1) {
        found[stem] = words[0];
      }
    }
    return found;
  }

 private:
  std::map<std::string, size_t> uses_;
  std::map<std::string, std::map<std::string, size_t>> together_;
};

}  // namespace

Lexicon::Lexicon(const Spec& spec, const RowWords& rows, const Encoder& english,
                 const Encoder* multilingual, const FitCache& cache)
    : first_(spec.languages[0].phrasebook->language()), multilingual_(multilingual) {
  const Strings& names = rows.names;
  std::map<std::string, size_t> uses;
  for (const std::string& name : names) {
    for (const std::string& word : words_of(name)) {
      if (tells_a_thing(word)) {
        ++uses[words_.try_emplace(singular(word), word).first->second];
      }
    }
  }
  const auto is_english = [&](const auto& use) { return english.knows_word(use.first); };
  is_in_english_ = first_ == "en" || 2 * std::ranges::count_if(uses, is_english) > std::ssize(uses);
  for (const Language& language : spec.languages) {
    add_language(language, names);
  }
  if (!is_in_english_) {
    add_english_of_words(*spec.languages[0].phrasebook);
  }
  for (const Language& language : spec.languages) {
    if (language.phrasebook->language() == "en") {
      add_short_names(language, names);
    }
  }
  if (!multilingual) {
    return;
  }
  Strings texts = rows.prose;
  for (const std::vector<Shape>* shapes : {&spec.shapes, &spec.pages}) {
    for (const Shape& shape : *shapes) {
      if (shape.page && !shape.for_staff) {
        texts.emplace_back(trim(shape.page->source));
      }
    }
  }
  embedded_ = commonest(uses);
  named_ = embedded_.size();
  std::map<std::string, size_t> others;
  for (const std::string& text : texts) {
    for (const std::string& word : words_of(text)) {
      if (tells_a_thing(word) && !has_word(word)) {
        ++others[word];
      }
    }
  }
  std::ranges::move(commonest(others), std::back_inserter(embedded_));
  texts.insert(texts.end(), names.begin(), names.end());
  for (const Language& language : spec.languages) {
    add_texts(language, texts);
  }
  std::vector<MaskedText> words;
  std::ranges::transform(embedded_, std::back_inserter(words),
                         [](const std::string& word) { return MaskedText{word}; });
  embeddings_ = embeddings_of(words, *multilingual, cache, "words " + spec.business.name);
}

void Lexicon::add_texts(const Language& language, const Strings& texts) {
  const Phrasebook& book = *language.phrasebook;
  const Translations::Texts& translations = language.locale.translations().texts;
  std::unordered_map<std::string, size_t> places;
  for (size_t at = 0; at < embedded_.size(); ++at) {
    places.emplace(singular(embedded_[at]), at);
  }
  auto& beside = languages_[book.language()].beside;
  for (const std::string& text : texts) {
    const auto translation = translations.find(text);
    if (translation == translations.end()) {
      continue;
    }
    std::set<size_t> own;
    for (const std::string& word : words_of(text)) {
      if (const auto place = places.find(singular(word)); place != places.end()) {
        own.insert(place->second);
      }
    }
    for (const std::string& word : words_of(translation->second)) {
      if (!book.knows(word)) {
        const auto [shared, is_new] = beside.try_emplace(book.stem(word), own.begin(), own.end());
        std::erase_if(shared->second, [&](size_t place) { return !own.contains(place); });
      }
    }
  }
}

void Lexicon::add_language(const Language& language, const Strings& names) {
  const Phrasebook& book = *language.phrasebook;
  InLanguage& known = languages_[book.language()];
  const Translations::Texts& texts = language.locale.translations().texts;
  Alignment alignment;
  Strings translated_words;
  const auto add = [&](const std::vector<TypedWord>& tokens, const std::string& name) {
    if (!tokens.empty() && tokens.size() <= kLongestNameInWords &&
        std::ranges::none_of(tokens, &TypedWord::ends_clause)) {
      known.names.try_emplace(stems_of(tokens, book), name);
      known.longest = std::max(known.longest, tokens.size());
    }
  };
  for (const std::string& name : names) {
    if (const auto translation = texts.find(name); translation != texts.end()) {
      const std::vector<TypedWord> tokens = tokens_of(translation->second);
      add(tokens, name);
      alignment.add(name, tokens, book);
      std::ranges::move(words_of(translation->second), std::back_inserter(translated_words));
      known.spelt.try_emplace(join(words_of(translation->second), " "),
                              has(name, ' ') ? name : lower(name));
    }
  }
  for (const std::string& name : names) {
    if (has(name, ' ')) {
      add(tokens_of(name), name);
    }
  }
  known.words = alignment.best();
  for (const std::string& word : translated_words) {
    if (const auto learnt = known.words.find(book.stem(word)); learnt != known.words.end()) {
      known.spelt.try_emplace(word, learnt->second);
    }
  }
  if (!is_in_english_ && book.language() == first_) {
    for (const auto& [key, word] : words_) {
      known.words[book.stem(word)] = word;
    }
  }
}

void Lexicon::add_english_of_words(const Phrasebook& first) {
  for (const auto& [key, word] : words_) {
    std::vector<TypedWord> tokens = tokens_of(word);
    first.recognise(tokens);
    Strings english;
    for (const GlossPiece& piece : first.rewrite(tokens)) {
      english.push_back(piece.is_thing ? singular(fold(piece.text)) : "");
    }
    if (!english.empty() && !has(english, "")) {
      by_english_.try_emplace(join(english, " "), word);
    }
  }
}

/// "Clay water jug" is also said as "water jug", "clay jug" and "jug". Where several rows share
/// such a name, it stands for the words that they have in common.
void Lexicon::add_short_names(const Language& english, const Strings& names) {
  const Phrasebook& book = *english.phrasebook;
  const Translations::Texts& texts = english.locale.translations().texts;
  std::map<std::string, Strings> shared;
  for (const std::string& name : names) {
    const auto translation = texts.find(name);
    if (translation == texts.end() || fold(translation->second) == fold(name)) {
      continue;
    }
    not_english_.insert(name);
    Strings words = words_of(translation->second);
    words.erase(std::ranges::find_if_not(words, tells_a_thing), words.end());
    if (words.empty() || has_word(words.back()) || by_english_.contains(singular(words.back()))) {
      continue;
    }
    const Strings own = split(name, ' ');
    for (const std::string& word : words) {
      const std::string lead = &word == &words.back() ? "" : book.stem(word) + " ";
      Strings& common = shared.try_emplace(lead + book.stem(words.back()), own).first->second;
      std::erase_if(common, [&](const std::string& one) { return !has(own, one); });
    }
  }
  InLanguage& known = languages_.at("en");
  for (const auto& [key, words] : shared) {
    if (!std::ranges::all_of(
            words, [&](const std::string& word) { return word.size() < kLeastLetters; })) {
      not_english_.insert(known.names.try_emplace(key, join(words, " ")).first->second);
      known.longest = std::max<size_t>(known.longest, 2);
    }
  }
}

bool Lexicon::has_english_name(std::vector<TypedWord> tokens, const Phrasebook& english) const {
  if (not_english_.empty()) {
    return false;
  }
  mark_names(tokens, english);
  return std::ranges::any_of(
      tokens, [&](const TypedWord& token) { return not_english_.contains(token.meaning); });
}

bool Lexicon::has_word(const std::string& word) const {
  return words_.contains(singular(word));
}

void Lexicon::mark_names(std::vector<TypedWord>& tokens, const Phrasebook& book) const {
  static const InLanguage unlisted;
  const auto listed = languages_.find(book.language());
  const InLanguage& known = listed == languages_.end() ? unlisted : listed->second;
  std::vector<TypedWord> marked;
  for (size_t at = 0; at < tokens.size(); ++at) {
    TypedWord token = tokens[at];
    const bool is_listed = book.knows(token.folded);
    TypedWord inflected = token;
    const bool is_form = book.find_base(inflected);
    const size_t first = at;
    std::string key;
    for (size_t to = first; to < std::min(tokens.size(), first + known.longest); ++to) {
      key += (to > first ? " " : "") + book.stem(tokens[to].folded);
      const auto name = known.names.find(key);
      if (name != known.names.end() && (to > first || (token.is_word() && !is_form))) {
        token.meaning = name->second;
        token.end = tokens[to].end;
        at = to;
      }
    }
    const bool is_as_named =
        !is_listed || (token.has_capital && !book.capitalises_nouns() && is_in_english_);
    if (at == first && token.is_word() && is_as_named && has_word(token.folded)) {
      token.meaning = token.typed;
    } else if (const auto own = by_english_.find(singular(token.folded));
               token.meaning.empty() && book.language() == "en" && own != by_english_.end() &&
               !is_stop_word(token.folded)) {
      token.meaning = own->second;
    }
    token.known = token.meaning.empty() ? token.known : TypedWord::Known::as_name;
    marked.push_back(std::move(token));
  }
  tokens = std::move(marked);
}

void Lexicon::add_learnt(std::vector<TypedWord>& tokens, const Phrasebook& book) const {
  for (TypedWord& token : tokens) {
    if (is_unknown_word(token, book) && book.language() != "en") {
      token.meaning = entry_of(languages_.at(book.language()).words, book.stem(token.folded));
      token.known = token.meaning.empty() ? TypedWord::Known::no : TypedWord::Known::by_stem;
    }
  }
}

bool Lexicon::has_translated_word(const TypedWord& token, const Phrasebook& book) const {
  const InLanguage& known = languages_.at(book.language());
  const std::string stem = book.stem(token.folded);
  return token.folded.size() > kLeastLetters &&
         (known.words.contains(stem) || known.names.contains(stem));
}

/// Empty if none is near enough.
std::string Lexicon::nearest_word(const TypedWord& token, const Phrasebook& book) const {
  std::vector<float> cosines = dot_each(embeddings_, multilingual_->embed(token.lower));
  const auto& beside = languages_.at(book.language()).beside;
  if (const auto known = beside.find(book.stem(token.folded));
      known != beside.end() && !known->second.empty()) {
    const size_t best =
        std::ranges::max(known->second, {}, [&](size_t place) { return cosines[place]; });
    return cosines[best] >= kLikelyBeside || known->second.size() == 1 ? embedded_[best] : "";
  }
  if (named_ <= kRivalWords) {
    return "";
  }
  cosines.resize(named_);
  const auto best = std::ranges::max_element(cosines) - cosines.begin();
  std::ranges::sort(cosines, std::greater());
  const float rivals =
      std::reduce(cosines.begin() + 1, cosines.begin() + 1 + kRivalWords) / kRivalWords;
  return cosines[0] >= kSameThing && cosines[0] - rivals >= kStandsOut ? embedded_[best] : "";
}

void Lexicon::add_nearest(std::vector<TypedWord>& tokens, const Phrasebook& book) const {
  size_t guessed = 0;
  for (TypedWord& token : tokens) {
    const auto is_misspelt = [&](const std::string& word) {
      return is_typo_of(token.folded, word);
    };
    if (embedded_.empty() || !is_unknown_word(token, book) || ++guessed > kMostWordsGuessed ||
        std::ranges::any_of(std::span(embedded_).first(named_), is_misspelt)) {
      continue;
    }
    token.meaning =
        nearest_.of(book.language() + " " + token.lower, [&] { return nearest_word(token, book); });
    token.known = token.meaning.empty() ? TypedWord::Known::no : TypedWord::Known::as_typo;
  }
}

/// Empty if the rows have none, or have the English itself.
std::string Lexicon::own_word(const std::string& english, std::span<const TypedWord> said,
                              const Phrasebook& book) const {
  const InLanguage& known = languages_.at(book.language());
  if (!is_in_english_) {
    const std::string learnt = entry_of(known.words, stems_of(said, book));
    return learnt.empty() ? entry_of(by_english_, english) : learnt;
  }
  // A stem is too loose to overrule the phrasebook: "salida" is no "sala".
  Strings words;
  for (const TypedWord& token : said) {
    words.push_back(token.is_plural ? token.base : token.folded);
  }
  return has_word(split(english, ' ').back()) ? "" : entry_of(known.spelt, join(words, " "));
}

void Lexicon::use_own_words(std::vector<GlossPiece>& pieces, std::span<const TypedWord> tokens,
                            const Phrasebook& book) const {
  for (size_t at = 0; at < pieces.size(); ++at) {
    const Span said = pieces[at].tokens;
    Strings english;
    for (size_t to = at;
         to < pieces.size() && pieces[to].is_thing && pieces[to].tokens.from == said.from; ++to) {
      english.push_back(singular(fold(pieces[to].text)));
    }
    if (english.empty()) {
      continue;
    }
    const std::string own =
        own_word(join(english, " "), tokens.subspan(said.from, said.size()), book);
    if (own.empty()) {
      at += english.size() - 1;
    } else {
      pieces[at].text = own;
      const auto next = pieces.begin() + static_cast<std::ptrdiff_t>(at) + 1;
      pieces.erase(next, next + std::ssize(english) - 1);
    }
  }
}

}  // namespace decant
