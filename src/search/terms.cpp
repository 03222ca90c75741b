#include "search/terms.hpp"

#include <libstemmer.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <memory>
#include <set>

#include "base/text.hpp"
#include "encoder/encoder.hpp"

namespace decant {

Strings words_of(std::string_view text) {
  const std::string folded = fold(text);
  const auto* bytes = reinterpret_cast<const uint8_t*>(folded.data());
  Strings words(1);
  for (size_t at = 0; at < folded.size();) {
    const size_t begin = at;
    UChar32 character = 0;
    U8_NEXT(bytes, at, folded.size(), character);
    if (u_isalnum(character)) {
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

std::string stem(std::string_view word) {
  thread_local const std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)> stemmer(
      sb_stemmer_new("english", "UTF_8"), &sb_stemmer_delete);
  const sb_symbol* root =
      sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                      static_cast<int>(word.size()));
  std::string key(root, root + sb_stemmer_length(stemmer.get()));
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
  static const Strings listed = split(
      "a about actually after again all also am an and another any anything anyway are around as "
      "at available be been before being both browse but buy buying by can cant could did do does "
      "doesnt doing dont each either else even ever every everything except excluding few find for "
      "from get getting gimme give go going gonna got gotta had has have having he hello her here "
      "hers hey hi him his hmm hoping how i id idea ideas if ill im in instead interested into is "
      "isnt it item items its ive just kind kinda kinds kindly know let lets like list ll look "
      "looking lookin may maybe me might mine more most much must my need needed needing needs "
      "neither no non none nor not nothing now of offer oh ok okay on one ones only onto option "
      "options or other our ours over perhaps please pls plz possible possibly purchase quite "
      "rather really recommend recommendation recommendations s search searching see seeking sell "
      "selling sells shall she should show so some somebody someone something sort sorts stuff "
      "such suggest suggestion suggestions tell than thank thanks that thats the their them then "
      "there theres these they thing things think this those though thx to too try trying type "
      "types u uh um up ur us very wanna want wanted wanting wants was we well were what whatever "
      "whats when where wheres which while who whos why will wish with without wonder wondering "
      "would ya yeah yes yet yo you your youre yours youve",
      ' ');
  static const std::set<std::string_view> words(listed.begin(), listed.end());
  return words.contains(word);
}

bool is_real_word(std::string_view word, const Encoder& encoder) {
  return is_stop_word(word) || encoder.knows_word(word) || encoder.knows_word(singular(word));
}

bool is_slip_for(std::string_view typed, std::string_view meant) {
  const size_t longest = std::max(typed.size(), meant.size());
  const size_t allowed = longest >= 8 ? 2 : 1;
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  return longest >= 4 && longest - std::min(typed.size(), meant.size()) <= allowed &&
         typed[0] == meant[0] && std::ranges::none_of(typed, is_digit) &&
         edit_distance(typed, meant) <= allowed;
}

}  // namespace decant
