#include "base/text.hpp"

#include <fmt/core.h>
#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>

namespace decant {

namespace {

/// Reads the character at `at` and moves past it. Negative for bytes that are not UTF-8.
UChar32 next_character(std::string_view text, size_t& at) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  UChar32 character = 0;
  U8_NEXT(bytes, at, text.size(), character);
  return character;
}

icu::UnicodeString decoded(std::string_view text) {
  return icu::UnicodeString::fromUTF8(text);
}

std::string encoded(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return U8_IS_SINGLE(byte); });
}

std::string ascii_lower(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return lowered;
}

}  // namespace

bool valid_utf8(std::string_view bytes) {
  for (size_t at = 0; at < bytes.size();) {
    if (next_character(bytes, at) < 0) {
      return false;
    }
  }
  return true;
}

size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); });
}

std::string fold(std::string_view text) {
  if (is_ascii(text)) {
    return ascii_lower(text);
  }
  UErrorCode status = U_ZERO_ERROR;
  const auto caseless =
      icu::Normalizer2::getNFKCCasefoldInstance(status)->normalize(decoded(text), status);
  const auto apart = icu::Normalizer2::getNFDInstance(status)->normalize(caseless, status);
  icu::UnicodeString bare;
  for (int32_t at = 0; at < apart.length(); at = apart.moveIndex32(at, 1)) {
    if (u_charType(apart.char32At(at)) != U_NON_SPACING_MARK) {
      bare.append(apart.char32At(at));
    }
  }
  return encoded(bare);
}

std::string lower(std::string_view text) {
  return is_ascii(text) ? ascii_lower(text)
                        : encoded(decoded(text).toLower(icu::Locale::getRoot()));
}

std::string capitalise(std::string_view text) {
  if (text.empty()) {
    return {};
  }
  size_t rest = 0;
  const UChar32 first = u_totitle(next_character(text, rest));
  return encoded(icu::UnicodeString(first)).append(text.substr(rest));
}

std::string_view trim(std::string_view text) {
  size_t begin = text.size();
  size_t end = text.size();
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    if (!u_isUWhiteSpace(next_character(text, at))) {
      begin = std::min(begin, start);
      end = at;
    }
  }
  return text.substr(begin, end - begin);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find(separator, begin), text.size());
    pieces.emplace_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string whole;
  for (const std::string& piece : pieces) {
    whole.append(&piece == pieces.data() ? "" : separator).append(piece);
  }
  return whole;
}

bool replace_each(std::string& text, std::string_view from, std::string_view to) {
  bool found = false;
  for (size_t at = 0; !from.empty() && (at = text.find(from, at)) != text.npos; at += to.size()) {
    text.replace(at, from.size(), to);
    found = true;
  }
  return found;
}

std::string shorten(std::string_view text, size_t characters) {
  if (count_characters(text) <= characters) {
    return std::string(text);
  }
  size_t end = 0;
  for (size_t kept = 1; kept < characters; ++kept) {
    next_character(text, end);
  }
  return std::string(text.substr(0, end)) + "…";
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::string safe;
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    const UChar32 character = next_character(text, at);
    const bool steers = character < 0 || u_charType(character) == U_CONTROL_CHAR ||
                        u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL);
    safe.append(steers ? " " : text.substr(start, at - start));
  }
  return safe;
}

std::string name_as_words(std::string_view name) {
  const auto upper = [&](size_t at) { return std::isupper(static_cast<uint8_t>(name[at])) != 0; };
  const auto small = [&](size_t at) {
    return at < name.size() && std::islower(static_cast<uint8_t>(name[at])) != 0;
  };
  std::string words;
  for (size_t at = 0; at < name.size(); ++at) {
    const bool gap = name[at] == '_' || name[at] == '-';
    const bool hump = at > 0 && upper(at) && (small(at - 1) || small(at + 1));
    if ((gap || hump) && !words.ends_with(' ')) {
      words += ' ';
    }
    if (!gap) {
      words += name[at];
    }
  }
  return lower(trim(words));
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string folded = fold(word);
  std::string best;
  size_t too_far = std::max<size_t>(1, word.size() / 3) + 1;
  for (const std::string& candidate : candidates) {
    if (const size_t distance = edit_distance(folded, fold(candidate)); distance < too_far) {
      too_far = distance;
      best = candidate;
    }
  }
  return best;
}

std::optional<int64_t> parse_integer(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return number;
}

std::string percent_encode(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<uint8_t>(c);
    if (std::isalnum(byte) || has(std::string_view("-._~"), c)) {
      escaped += c;
    } else {
      escaped += fmt::format("%{:02X}", byte);
    }
  }
  return escaped;
}

std::string percent_decode(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    const char* digits = text.data() + at + 1;
    uint8_t byte = 0;
    if (text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      plain += static_cast<char>(byte);
      at += 2;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

}  // namespace decant
