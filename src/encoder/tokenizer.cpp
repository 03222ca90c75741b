#include "encoder/tokenizer.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/ids.hpp"
#include "encoder/sentence_pieces.hpp"

namespace decant::bert {

namespace {

constexpr size_t kLongestWord = 100;  // In characters. A longer one is unknown.

bool in_category(UChar32 c, uint32_t mask) {
  return (U_GET_GC_MASK(c) & mask) != 0;
}

bool is_ignored(UChar32 c) {
  const bool spacing = c == '\t' || c == '\n' || c == '\r';
  return c < 0 || c == 0xFFFD ||
         (!spacing && in_category(c, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK));
}

/// The blocks that the reference lists, which are not all of Unicode's.
bool is_ideograph(UChar32 c) {
  constexpr std::array<std::pair<UChar32, UChar32>, 7> kBlocks{{{0x3400, 0x4DBF},
                                                                {0x4E00, 0x9FFF},
                                                                {0xF900, 0xFAFF},
                                                                {0x20000, 0x2A6DF},
                                                                {0x2A700, 0x2B81F},
                                                                {0x2B920, 0x2CEAF},
                                                                {0x2F800, 0x2FA1F}}};
  return std::ranges::any_of(kBlocks, [c](auto in) { return c >= in.first && c <= in.second; });
}

bool stands_alone(UChar32 c) {
  return c < 0x80 ? !u_isalnum(c) : u_ispunct(c) || is_ideograph(c);
}

}  // namespace

/// One pass over one text. It gathers a word of normalised characters, then splits it.
class Tokenizer::Reading {
 public:
  Reading(const Tokenizer& tokenizer, size_t room, Tokenized& out)
      : tokenizer_(tokenizer), room_(room), out_(out) {}

  void read(std::string_view text) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
    const auto size = static_cast<int32_t>(std::min<size_t>(text.size(), INT32_MAX));
    for (int32_t at = 0; at < size && !out_.truncated;) {
      source_.begin = at;
      UChar32 c = 0;
      U8_NEXT(bytes, at, size, c);
      source_.end = at;
      if (is_ignored(c)) {
        continue;
      }
      if (u_isUWhiteSpace(c)) {
        end_word();
      } else if (c >= 0x80 && tokenizer_.strip_accents_) {
        add_without_accents(c);
      } else {
        add(c);
      }
    }
    end_word();
  }

 private:
  struct Span {
    uint32_t begin;
    uint32_t end;
  };

  void add_without_accents(UChar32 whole) {
    UErrorCode status = U_ZERO_ERROR;
    std::array<UChar, 32> parts{};
    int32_t length = unorm2_getDecomposition(unorm2_getNFDInstance(&status), whole, parts.data(),
                                             parts.size(), &status);
    if (length < 0) {
      length = 0;
      U16_APPEND_UNSAFE(parts, length, whole);
    }
    for (int32_t at = 0; at < length;) {
      UChar32 c = 0;
      U16_NEXT_UNSAFE(parts, at, c);
      if (!in_category(c, U_GC_MN_MASK)) {
        add(c);
      } else if (length_ > 0) {
        // A span cut from the text should keep its last accent.
        sources_[std::min(length_, kLongestWord) - 1].end = source_.end;
      }
    }
  }

  void add(UChar32 c) {
    const bool alone = stands_alone(c);
    if (alone) {
      end_word();
    }
    if (length_ < kLongestWord) {
      size_t size = starts_[length_];
      const UChar32 folded = tokenizer_.lower_case_ ? u_tolower(c) : c;
      U8_APPEND_UNSAFE(word_, size, folded);
      starts_[length_ + 1] = size;
    }
    sources_[std::min(length_++, kLongestWord - 1)] = source_;
    if (alone) {
      end_word();
    }
  }

  void end_word() {
    if (length_ == 0) {
      return;
    }
    std::vector<WordPiece>& tokens = out_.tokens;
    const size_t first = tokens.size();
    if (length_ > kLongestWord || !split_word()) {
      tokens.resize(first);
      add_piece(tokenizer_.unknown_, 0, std::min(length_, kLongestWord));
    }
    length_ = 0;
    if (tokens.size() > room_) {
      tokens.resize(room_);
      out_.truncated = true;
    }
    if (tokens.size() > first) {
      out_.words.push_back({tokens[first].begin, tokens.back().end, static_cast<uint32_t>(first),
                            static_cast<uint32_t>(tokens.size() - first)});
    }
  }

  /// Takes the longest known piece each time. False if some part of the word is in none.
  bool split_word() {
    for (size_t from = 0, to = length_; from < length_;) {
      if (to == from) {
        return false;
      }
      const Pieces& pieces = from == 0 ? tokenizer_.openings_ : tokenizer_.continuations_;
      const auto found = pieces.find(
          {reinterpret_cast<char*>(word_.data()) + starts_[from], starts_[to] - starts_[from]});
      if (found == pieces.end()) {
        --to;
      } else {
        add_piece(found->second, from, to);
        from = std::exchange(to, length_);
      }
    }
    return true;
  }

  void add_piece(int32_t id, size_t from, size_t to) {
    out_.tokens.push_back({id, sources_[from].begin, sources_[to - 1].end});
  }

  const Tokenizer& tokenizer_;
  size_t room_;
  Tokenized& out_;
  Span source_{};      ///< Of the character being read.
  size_t length_ = 0;  ///< Of the word, in characters.
  std::array<uint8_t, kLongestWord * U8_MAX_LENGTH> word_{};
  std::array<size_t, kLongestWord + 1> starts_{};  ///< Of each character, in `word_`.
  std::array<Span, kLongestWord> sources_{};       ///< Of each character, in the text.
};

Result<Tokenizer> Tokenizer::load(const Path& folder, const Config& config) {
  Tokenizer tokenizer;
  if (std::error_code absent; exists(folder / kSentencePiecesFile, absent)) {
    const std::string model = TRY(read_bytes(folder / kSentencePiecesFile));
    tokenizer.sentence_pieces_ =
        TRY(SentencePieces::load(model, folder / kSentencePiecesFile, config));
    tokenizer.vocabulary_ = std::make_shared<const std::string>(sha256(model));
    tokenizer.unknown_ = SentencePieces::kUnknown;
    return tokenizer;
  }
  const Path vocabulary_file = folder / "vocab.txt";
  tokenizer.lower_case_ = config.lower_case;
  tokenizer.strip_accents_ = config.strip_accents;
  tokenizer.vocabulary_ = std::make_shared<const std::string>(TRY(read_text(vocabulary_file)));
  std::string_view rest = *tokenizer.vocabulary_;
  tokenizer.openings_.reserve(std::ranges::count(rest, '\n'));
  for (size_t id = 0; !rest.empty(); ++id) {
    if (id == config.vocabulary) {
      return bad_model(vocabulary_file,
                       fmt::format("it has more than the {} lines that config.json gives", id));
    }
    std::string_view piece = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), piece.size() + 1));
    piece.remove_suffix(piece.ends_with('\r') ? 1 : 0);
    const bool continues = piece.starts_with("##");
    Pieces& pieces = continues ? tokenizer.continuations_ : tokenizer.openings_;
    pieces[piece.substr(continues ? 2 : 0)] = static_cast<int32_t>(id);
  }
  for (const auto& [marker, id] : {std::pair{"[UNK]", &tokenizer.unknown_},
                                   {"[CLS]", &tokenizer.start_},
                                   {"[SEP]", &tokenizer.end_}}) {
    if (!tokenizer.openings_.contains(marker)) {
      return bad_model(vocabulary_file,
                       fmt::format("it has no {}, so it is not a WordPiece vocabulary", marker));
    }
    *id = tokenizer.openings_[marker];
  }
  return tokenizer;
}

void Tokenizer::tokenize(std::string_view text, size_t limit, Tokenized& out) const {
  if (sentence_pieces_) {
    sentence_pieces_->tokenize(text, limit, out);
    return;
  }
  out.tokens.assign(1, {start_, 0, 0});
  out.words.clear();
  out.truncated = false;
  Reading(*this, limit - 1, out).read(text);
  const uint32_t end = out.tokens.back().end;
  out.tokens.push_back({end_, end, end});
}

}  // namespace decant::bert
