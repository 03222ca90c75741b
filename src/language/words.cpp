#include "language/words.hpp"

#include <libstemmer.h>
#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <map>
#include <memory>
#include <set>

#include "base/text.hpp"
#include "language/word_list.hpp"
#include "language/words_literal.hpp"

namespace decant {

Strings words_of(std::string_view text) {
  const std::string folded = fold(text);
  const auto* bytes = reinterpret_cast<const uint8_t*>(folded.data());
  Strings words(1);
  for (size_t at = 0; at < folded.size();) {
    const size_t begin = at;
    UChar32 character = 0;
    U8_NEXT(bytes, at, folded.size(), character);
    const auto is_digit = [&](size_t byte) {
      return u_isdigit(static_cast<uint8_t>(folded[byte]));
    };
    if (character == U'.' && begin > 0 && is_digit(begin - 1) && is_digit(at)) {
      words.back() += '.';
    } else if (u_isalnum(character)) {
      words.back().append(folded, begin, at - begin);
    } else if (character != U'\'' && character != U'’' && !words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) {
    words.pop_back();
  }
  return words;
}

std::string singular(std::string_view word) {
  std::string key(word);
  if (key.size() <= 3 || key.ends_with("ss") || key.ends_with("us")) {
    return key;
  }
  if (key.ends_with("ses") && "grammar.plurals_of_s"_words.has(key)) {
    return singular(key.substr(0, key.size() - 2));
  }
  for (const std::string_view ending : {"sses", "shes", "ches", "xes"}) {
    if (key.ends_with(ending)) {
      return key.substr(0, key.size() - 2);
    }
  }
  if (key.ends_with("rves") || key.ends_with("lves")) {
    return key.substr(0, key.size() - 3) + "f";
  }
  if (key.ends_with('s')) {
    key.pop_back();
  }
  // "Beanies" and "batteries" cannot be told apart, so both lose their "ie".
  return key.size() > 3 && key.ends_with("ie") ? key.substr(0, key.size() - 2) + "y" : key;
}

std::string plural(std::string_view noun) {
  const std::string word(noun);
  if (word.size() > 2 && word.ends_with('y') && !has(std::string_view("aeou"), word.end()[-2])) {
    return word.substr(0, word.size() - 1) + "ies";
  }
  const bool hisses =
      word.ends_with('s') || word.ends_with('x') || word.ends_with("ch") || word.ends_with("sh");
  return word + (hisses ? "es" : "s");
}

std::string stem_in(const std::string& language, std::string_view word) {
  thread_local std::map<std::string, std::shared_ptr<sb_stemmer>> stemmers;
  const auto [stemmer, is_new] = stemmers.try_emplace(language);
  if (is_new) {
    stemmer->second = {sb_stemmer_new(language.c_str(), "UTF_8"), &sb_stemmer_delete};
  }
  if (!stemmer->second) {
    return std::string(word);
  }
  const sb_symbol* root =
      sb_stemmer_stem(stemmer->second.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                      static_cast<int>(word.size()));
  return {root, root + sb_stemmer_length(stemmer->second.get())};
}

std::string stem(std::string_view word) {
  std::string key = stem_in("en", word);
  // Snowball leaves "rainy" apart from "rain".
  if (key.size() > 4 && key.ends_with('i') && word.ends_with('y')) {
    key.pop_back();
  }
  return key;
}

bool among(std::string_view word, std::string_view list) {
  for (size_t at = word.empty() ? list.npos : list.find(word); at != list.npos;
       at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
      return true;
    }
  }
  return false;
}

bool is_stop_word(std::string_view word) {
  static const WordList& stop_words = word_list("words.stop");
  return stop_words.has(word);
}

bool is_country_name(std::string_view text) {
  static const std::set<Strings> names = [] {
    std::set<Strings> all;
    for (const char* const* code = icu::Locale::getISOCountries(); *code; ++code) {
      icu::UnicodeString name;
      std::string bytes;
      icu::Locale("", *code).getDisplayCountry(icu::Locale::getEnglish(), name);
      all.insert(words_of(name.toUTF8String(bytes)));
    }
    return all;
  }();
  return names.contains(words_of(text));
}

bool is_typo_of(std::string_view typed, std::string_view meant) {
  const size_t longest = std::max(typed.size(), meant.size());
  const size_t allowed = longest >= 8 ? 2 : 1;
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  return longest >= 4 && longest - std::min(typed.size(), meant.size()) <= allowed &&
         typed[0] == meant[0] && std::ranges::none_of(typed, is_digit) &&
         edit_distance(typed, meant) <= allowed;
}

}  // namespace decant
