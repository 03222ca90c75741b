#include "language/sentence.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/text.hpp"
#include "language/words.hpp"

namespace decant {

namespace {

/// Bounds the work that one message can cause. Free text is cut by bytes, so it is kept whole.
constexpr size_t kMostWords = 200;

struct Glyph {
  UChar32 code = 0;
  size_t end = 0;
};

Glyph glyph_at(std::string_view text, size_t at) {
  Glyph glyph{0, at};
  if (at < text.size()) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
    U8_NEXT_OR_FFFD(bytes, glyph.end, text.size(), glyph.code);
  }
  return glyph;
}

bool is_apostrophe(UChar32 code) {
  return code == U'\'' || code == U'’';
}

/// Where a run of letters, or of digits, that starts there ends.
size_t end_of_run(std::string_view text, size_t at, bool digits) {
  const auto belongs = [&](UChar32 code) {
    return digits ? u_isdigit(code) : u_isalpha(code) || u_charType(code) == U_NON_SPACING_MARK;
  };
  for (;;) {
    const Glyph glyph = glyph_at(text, at);
    const bool links = is_apostrophe(glyph.code) ||
                       (digits && (glyph.code == '.' || glyph.code == ',' || glyph.code == ':'));
    if (!belongs(glyph.code) && !(links && belongs(glyph_at(text, glyph.end).code))) {
      return at;
    }
    at = glyph.end;
  }
}

/// An email or web address, which is one word whatever marks it holds. Empty if there is none.
Word address_at(std::string_view text, size_t at) {
  std::string_view chunk = text.substr(at, 2048);
  const bool is_url = chunk.starts_with("http://") || chunk.starts_with("https://");
  size_t length = 0;
  for (Glyph glyph = glyph_at(chunk, 0);; glyph = glyph_at(chunk, length)) {
    const std::string_view marks = is_url ? "-._~:/?#@!$&'*+,;=%" : "-._+%'@";
    const bool is_mark = glyph.code < 128 && has(marks, static_cast<char>(glyph.code));
    if (!u_isalnum(glyph.code) && !is_mark) {
      break;
    }
    length = glyph.end;
  }
  chunk = chunk.substr(0, chunk.substr(0, length).find_last_not_of(".,;!?'-") + 1);
  const size_t sign = chunk.find('@');
  const bool is_email = sign != chunk.npos && chunk.find('.', sign + 2) != chunk.npos;
  return is_url || is_email ? Word{is_url ? Word::Kind::url : Word::Kind::email, std::string(chunk),
                                   at, at + chunk.size()}
                            : Word();
}

/// Its text is empty if the character is in no word.
Word word_at(std::string_view text, size_t at) {
  const Glyph glyph = glyph_at(text, at);
  Word word{Word::Kind::mark, "", at, glyph.end};
  if (u_isalnum(glyph.code)) {
    if (Word address = address_at(text, at); !address.text.empty()) {
      return address;
    }
    word.kind = u_isdigit(glyph.code) ? Word::Kind::digits : Word::Kind::letters;
    word.end = end_of_run(text, at, word.kind == Word::Kind::digits);
    word.text = fold(text.substr(at, word.end - at));
    for (const std::string_view mark : {"'", "’"}) {
      replace_each(word.text, mark, "");
    }
  } else if (u_charType(glyph.code) == U_CURRENCY_SYMBOL) {
    word.kind = Word::Kind::currency;
    word.text = text.substr(at, glyph.end - at);
  } else if (u_charType(glyph.code) == U_DASH_PUNCTUATION) {
    word.text = "-";
  } else if (glyph.code == '\n') {
    word.text = ",";
  } else if ((u_ispunct(glyph.code) || u_charType(glyph.code) == U_MATH_SYMBOL) &&
             !is_apostrophe(glyph.code) && !u_hasBinaryProperty(glyph.code, UCHAR_QUOTATION_MARK)) {
    word.text = fold(text.substr(at, glyph.end - at));
  }
  return word;
}

}  // namespace

Sentence::Sentence(std::string_view text) : text_(text) {
  size_t last_end = std::string::npos;
  for (size_t at = 0; at < text.size() && words_.size() < kMostWords;) {
    Word next = word_at(text, at);
    at = next.end;
    next.joined = next.begin == last_end;
    if (next.text.empty()) {
      continue;
    }
    last_end = next.end;
    const bool is_hyphen = next.text == "-" && next.joined &&
                           words_.back().kind == Word::Kind::letters &&
                           u_isalpha(glyph_at(text, at).code);
    if (!is_hyphen) {
      words_.push_back(std::move(next));
    }
  }
}

const Word& Sentence::word(size_t at) const {
  static const Word outside{Word::Kind::mark};
  return at < words_.size() ? words_[at] : outside;
}

std::string Sentence::quote(Span span) const {
  const size_t begin = word(span.from).begin;
  return span.from < span.to ? text_.substr(begin, word(span.to - 1).end - begin) : "";
}

bool Sentence::is(size_t at, std::string_view list) const {
  return among(word(at).text, list);
}

bool Sentence::is_content(size_t at) const {
  return is(at, Word::Kind::letters) && !is_stop_word(word(at).text);
}

bool Sentence::says_any(std::string_view list) const {
  return std::ranges::any_of(words_, [&](const Word& word) { return among(word.text, list); });
}

size_t Sentence::phrase_at(size_t at, std::string_view phrases) const {
  size_t longest = 0;
  std::string said;
  for (size_t end = at; end < size() && phrases.find(said) != phrases.npos; ++end) {
    said += (end == at ? "" : " ") + words_[end].text;
    for (size_t found = phrases.find(said); found != phrases.npos;
         found = phrases.find(said, found + 1)) {
      const size_t after = found + said.size();
      if ((found == 0 || phrases[found - 1] == '|') &&
          (after == phrases.size() || phrases[after] == '|')) {
        longest = end + 1 - at;
      }
    }
  }
  return longest;
}

size_t Sentence::phrase_before(size_t end, std::string_view phrases) const {
  constexpr size_t kLongestPhrase = 5;
  for (size_t length = std::min(end, kLongestPhrase); length > 0; --length) {
    if (phrase_at(end - length, phrases) == length) {
      return length;
    }
  }
  return 0;
}

bool Sentence::says_any(const WordList& list) const {
  return std::ranges::any_of(words_, [&](const Word& word) { return list.has(word.text); });
}

size_t Sentence::phrase_at(size_t at, const WordList& list) const {
  size_t longest = 0;
  std::string said;
  for (size_t end = at; end < size() && end - at < list.longest(); ++end) {
    said.append(end == at ? "" : " ").append(words_[end].text);
    longest = list.has(said) ? end + 1 - at : longest;
  }
  return longest;
}

size_t Sentence::phrase_before(size_t end, const WordList& list) const {
  size_t length = end <= size() ? std::min(end, list.longest()) : 0;
  while (length > 0 && !list.has(phrase(end - length, length))) {
    --length;
  }
  return length;
}

std::string Sentence::phrase(size_t at, size_t length) const {
  std::string said;
  for (size_t i = 0; i < length; ++i) {
    said.append(i == 0 ? "" : " ").append(word(at + i).text);
  }
  return said;
}

size_t Sentence::wording_at(size_t at, const Strings& wordings) const {
  size_t longest = 0;
  for (const std::string& wording : wordings) {
    // Most wordings fail on their first letter, which saves cutting them into words.
    const auto initial = static_cast<unsigned char>(wording[0]);
    if (std::isalnum(initial) && std::tolower(initial) != word(at).text[0]) {
      continue;
    }
    const Sentence wanted(wording);
    size_t length = 0;
    while (length < wanted.size() && singular(wanted[length]) == singular(word(at + length).text)) {
      ++length;
    }
    longest = std::max(longest, length == wanted.size() ? length : 0);
  }
  return longest;
}

}  // namespace decant
