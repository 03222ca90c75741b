#include "interpret/spelling.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr size_t kShortestMended = 3;
constexpr size_t kShortestWithTwoSlips = 7;
/// Examples hold typos too. Such a word is mended to one that they use this many times as often.
constexpr size_t kUsesOverSlip = 5;

std::string pair_of(std::string_view first, std::string_view second) {
  return lower(first) + " " + lower(second);
}

bool is_ascii_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The encoder would take an emoji for an unknown word.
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

}  // namespace

void Corrected::restore_offsets(Tokenized& tokenized) const {
  const auto restore = [&](uint32_t& offset) {
    size_t typed = offset;
    for (const Change& change : changes) {
      if (offset >= change.written.end) {
        typed = change.typed.end + (offset - change.written.end);
      } else if (offset > change.written.begin) {
        typed = std::min(change.typed.begin + (offset - change.written.begin), change.typed.end);
      }
    }
    offset = static_cast<uint32_t>(typed);
  };
  for (WordPiece& token : tokenized.tokens) {
    restore(token.begin);
    restore(token.end);
  }
  for (EncodedWord& word : tokenized.words) {
    restore(word.begin);
    restore(word.end);
  }
}

Corrected Spelling::correct(std::string_view typed) const {
  const std::string text = blank_emoji(typed);
  Tokenized tokenized;
  encoder_.tokenize(text, tokenized);
  const auto& words = tokenized.words;
  const auto word_at = [&](size_t i) {
    return i < words.size() ? text.substr(words[i].begin, words[i].end - words[i].begin) : "";
  };
  Corrected corrected;
  size_t done = 0;
  float count = 0;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string word = word_at(i);
    if (std::ispunct(static_cast<unsigned char>(word[0])) != 0) {
      continue;
    }
    const std::string meant = mend(word, word_at(i - 1), word_at(i + 1));
    ++count;
    corrected.known_words += !meant.empty() || knows(word) ? 1 : 0;
    if (!meant.empty()) {
      const size_t begin = corrected.text.append(text, done, words[i].begin - done).size();
      done = words[i].end;
      corrected.changes.push_back(
          {{words[i].begin, done}, {begin, corrected.text.append(meant).size()}});
    }
  }
  corrected.text.append(text, done);
  corrected.known_words /= std::max(count, 1.0F);
  return corrected;
}

Spelling::Spelling(const std::vector<Candidate>& candidates, const Encoder& encoder)
    : encoder_(encoder) {
  Tokenized tokenized;
  for (const Candidate& candidate : candidates) {
    for (const std::string& sentence : candidate.sentences) {
      const std::string text = lower(sentence);
      encoder.tokenize(text, tokenized);
      std::string before;
      for (const EncodedWord& span : tokenized.words) {
        std::string word = text.substr(span.begin, span.end - span.begin);
        ++uses_[word];
        if (!before.empty()) {
          ++pair_uses_[pair_of(before, word)];
        }
        before = std::move(word);
      }
    }
  }
}

bool Spelling::knows(std::string_view word) const {
  return uses_.contains(lower(word)) || is_real_word(fold(word), encoder_);
}

size_t Spelling::uses_of_pair(std::string_view first, std::string_view second) const {
  const auto found = pair_uses_.find(pair_of(first, second));
  return found == pair_uses_.end() ? 0 : found->second;
}

std::string Spelling::split_in_two(const std::string& typed) const {
  for (size_t cut = 2; cut + 2 <= typed.size(); ++cut) {
    if (uses_of_pair(typed.substr(0, cut), typed.substr(cut)) > 0) {
      return pair_of(typed.substr(0, cut), typed.substr(cut));
    }
  }
  return "";
}

std::string Spelling::mend(std::string_view word, std::string_view before,
                           std::string_view after) const {
  if (word.size() < kShortestMended || !std::ranges::all_of(word, is_ascii_letter) ||
      is_real_word(fold(word), encoder_)) {
    return "";
  }
  const std::string typed = lower(word);
  const auto own = uses_.find(typed);
  const size_t own_uses = own == uses_.end() ? 0 : own->second;
  const size_t allowed = typed.size() < kShortestWithTwoSlips || own_uses > 0 ? 1 : 2;
  std::string best;
  std::array<size_t, 3> best_merit{};
  // People seldom miss a word's first letter, unless they swap it with the second.
  for (const char first : {typed[0], typed[1]}) {
    for (auto at = uses_.lower_bound(std::string(1, first));
         at != uses_.end() && at->first[0] == first; ++at) {
      const auto& [known, uses] = *at;
      if (known.size() + allowed < typed.size() || typed.size() + allowed < known.size() ||
          (first != typed[0] && known[1] != typed[0]) || uses < kUsesOverSlip * own_uses) {
        continue;
      }
      const size_t typos = edit_distance(typed, known);
      if (typos > allowed) {
        continue;
      }
      const std::array merit{allowed - typos,
                             uses_of_pair(before, known) + uses_of_pair(known, after), uses};
      if (merit > best_merit) {
        best = known;
        best_merit = merit;
      }
    }
  }
  return best.empty() && own_uses == 0 ? split_in_two(typed) : best;
}

}  // namespace decant
