#include "language/assent.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <set>

#include "base/text.hpp"
#include "language/sentence.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

constexpr size_t kLongestYes = 100;

/// Whether no sign, such as a thumb turned down or an ellipsis, takes a yes back.
bool is_wholehearted(const Sentence& sentence) {
  const auto is_said = [&](const std::string& sign) {
    return sentence.text().find(sign) != std::string::npos;
  };
  if (std::ranges::any_of(("assent.trailing"_words).entries(), is_said)) {
    return false;
  }
  std::string text = sentence.text();
  for (const std::string& sign : ("assent.approving"_words).entries()) {
    replace_each(text, sign, "");
  }
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  for (size_t at = 0; at < text.size();) {
    UChar32 sign = 0;
    U8_NEXT_OR_FFFD(bytes, at, text.size(), sign);
    if (u_charType(sign) == U_OTHER_SYMBOL) {
      return false;
    }
  }
  return true;
}

}  // namespace

Assent read_assent(std::string_view text) {
  const Sentence sentence(text);
  std::set<Assent> said{Assent::none};
  for (size_t at = 0; at < sentence.size();) {
    // A question mark is no pause: "yes?" asks rather than agrees.
    size_t length =
        sentence.is(at, "assent.pause"_words) ? 1 : sentence.phrase_at(at, "assent.courtesy"_words);
    for (const auto& [kind, list] : {std::pair(Assent::yes, "assent.yes"),
                                     {Assent::no, "assent.no"},
                                     {Assent::cancel, "assent.cancel"},
                                     {Assent::resume, "assent.resume"}}) {
      if (const size_t found = sentence.phrase_at(at, word_list(list)); found > length) {
        length = found;
        said.insert(kind);
      }
    }
    if (length == 0) {
      return Assent::none;
    }
    at += length;
  }
  // "OK, forget it" and "no, cancel" agree with themselves. "Don't continue" does not.
  const Assent assent = *said.rbegin();
  const bool refuses = said.contains(Assent::no) || said.contains(Assent::cancel);
  // Words past the sentence's limit were not read, and may hold a "but".
  const bool torn =
      (assent == Assent::yes && (text.size() > kLongestYes || !is_wholehearted(sentence))) ||
      (assent == Assent::no && said.contains(Assent::yes)) ||
      (assent == Assent::resume && refuses) ||
      (assent == Assent::cancel && sentence.says_any("assent.denial"_words));
  return torn ? Assent::none : assent;
}

size_t skip_preamble(const Sentence& sentence) {
  size_t at = 0;
  while (sentence.is(at, "requests.preamble"_words)) {
    ++at;
  }
  return at;
}

bool sounds_like_request(std::string_view text) {
  const Sentence sentence(text);
  const size_t at = skip_preamble(sentence);
  const bool opens_question = sentence.is(at, "requests.question word"_words) ||
                              (sentence.is(at, "requests.auxiliary"_words) &&
                               sentence.is(at + 1, "requests.subject"_words));
  const bool orders = sentence.phrase_at(at, "requests.order"_words) > 0;
  const bool takes_object = sentence.is_content(at) && sentence.is(at + 1, "requests.object"_words);
  return opens_question || orders || takes_object || trim(text).ends_with('?');
}

std::string mask_digits(std::string& text, size_t length) {
  const auto is_digit = [&](size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  std::string first;
  std::string masked;
  for (size_t at = 0; at < text.size();) {
    // The groups that follow may belong to something else, so the run ends once it is long enough.
    std::string digits;
    size_t end = at;
    while (is_digit(end)) {
      digits += text[end++];
      const bool separated = end < text.size() && (text[end] == ' ' || text[end] == '-');
      end += separated && digits.size() < length && is_digit(end + 1) ? 1 : 0;
    }
    // Inside "RM448210GB" they are part of another code.
    const auto is_letter = [&](size_t place) {
      return place < text.size() && std::isalpha(static_cast<unsigned char>(text[place])) != 0;
    };
    if (!digits.empty() && digits.size() == length && !is_letter(at - 1) && !is_letter(end)) {
      first = first.empty() ? digits : first;
      for (; at < end; ++at) {
        masked += is_digit(at) ? "•" : text.substr(at, 1);
      }
      continue;
    }
    do {
      masked += text[at++];
    } while (is_digit(at - 1) && is_digit(at));
  }
  text = std::move(masked);
  return first;
}

}  // namespace decant
