#include "understand/spelling.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kShortestMended = 3;
constexpr size_t kShortestWithTwoSlips = 7;

bool is_ascii_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

}  // namespace

std::string blank_emoji(std::string_view text) {
  std::string plain(text);
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    UChar32 character = 0;
    U8_NEXT(bytes, at, text.size(), character);
    if (character > 0x7F && (u_hasBinaryProperty(character, UCHAR_EXTENDED_PICTOGRAPHIC) != 0 ||
                             u_hasBinaryProperty(character, UCHAR_EMOJI_COMPONENT) != 0)) {
      std::fill_n(&plain[begin], at - begin, ' ');
    }
  }
  return plain;
}

Spelling::Spelling(const std::vector<Candidate>& candidates, const Encoder& encoder)
    : encoder_(encoder) {
  Tokenized tokenized;
  for (const Candidate& candidate : candidates) {
    for (const std::string& sentence : candidate.sentences) {
      const std::string text = lower(sentence);
      encoder.tokenize(text, tokenized);
      for (const EncodedWord& word : tokenized.words) {
        ++uses_[text.substr(word.begin, word.end - word.begin)];
      }
    }
  }
}

bool Spelling::knows(std::string_view word) const {
  return uses_.contains(lower(word)) || is_real_word(fold(word), encoder_);
}

std::string Spelling::mend(std::string_view word) const {
  if (word.size() < kShortestMended || !std::ranges::all_of(word, is_ascii_letter) || knows(word)) {
    return "";
  }
  const std::string typed = lower(word);
  const size_t allowed = typed.size() < kShortestWithTwoSlips ? 1 : 2;
  std::string best;
  size_t best_slips = allowed;
  size_t best_uses = 0;
  // People seldom miss a word's first letter, unless they swap it with the second.
  for (const char first : {typed[0], typed[1]}) {
    for (auto at = uses_.lower_bound(std::string(1, first));
         at != uses_.end() && at->first[0] == first; ++at) {
      const auto& [known, uses] = *at;
      if (known.size() + allowed < typed.size() || typed.size() + allowed < known.size() ||
          (first != typed[0] && known[1] != typed[0])) {
        continue;
      }
      const size_t slips = edit_distance(typed, known);
      if (slips < best_slips || (slips == best_slips && uses > best_uses)) {
        best = known;
        best_slips = slips;
        best_uses = uses;
      }
    }
  }
  return best;
}

}  // namespace decant
