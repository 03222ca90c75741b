// Numbers and ordinals, in digits or in the words that ICU spells them with.
#include <unicode/rbnf.h>

#include <charconv>

#include "base/text.hpp"
#include "language/amounts.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

/// From 0 to 99 in every gender and case of `rules`, and the language's `others`.
WordList spelled_numbers(const icu::UnicodeString& rules, WordList others) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::RuleBasedNumberFormat format(
      icu::URBNF_SPELLOUT, icu::Locale("numbers.language"_words.entries()[0].c_str()), status);
  for (int32_t set = 0; set < format.getNumberOfRuleSetNames(); ++set) {
    const icu::UnicodeString name = format.getRuleSetName(set);
    for (int32_t number = 0; number < 100 && name.startsWith(rules); ++number) {
      icu::UnicodeString spelled;
      icu::FieldPosition position;
      std::string text;
      format.format(number, name, spelled, position, status).toUTF8String(text);
      replace_each(text, "\u00ad", "");
      for (int spaced = 0; spaced < 2; ++spaced, replace_each(text, "-", " - ")) {
        const Sentence words(text);
        others.add(words.phrase(0, words.size()), std::to_string(number));
      }
    }
  }
  return others;
}

std::optional<Amount> listed_at(const Sentence& sentence, size_t at, const WordList& list) {
  const size_t length = sentence.phrase_at(at, list);
  if (length == 0) {
    return std::nullopt;
  }
  return Amount{{at, at + length}, std::stod(list.value(sentence.phrase(at, length)))};
}

/// A last separator is the decimal mark, unless it is one of several, or three digits follow and
/// it is not `decimal_mark`.
std::optional<double> digits_value(std::string digits, char decimal_mark) {
  const size_t last = digits.find_last_of(".,");
  std::string fraction;
  if (last != std::string::npos) {
    const bool repeated = digits.find(digits[last]) != last;
    const bool groups =
        digits.size() - last == 4 && digits[last] != decimal_mark && digits[0] != '0';
    if (repeated && digits.size() - last != 4) {
      return std::nullopt;
    }
    if (!repeated && !groups) {
      fraction = "." + digits.substr(last + 1);
      digits.resize(last);
    }
  }
  std::erase_if(digits, [](char c) { return c == '.' || c == ','; });
  digits += fraction;
  double value = 0;
  const char* end = digits.data() + digits.size();
  const auto read = std::from_chars(digits.data(), end, value);
  return read.ptr == end && read.ec == std::errc() ? std::optional(value) : std::nullopt;
}

std::optional<Amount> digits_at(const Sentence& sentence, size_t at, const Locale& locale) {
  std::string digits = sentence[at];
  size_t end = at + 1;
  while (sentence.is(end, Word::Kind::digits) && sentence[end - 1].size() <= 3 &&
         std::min(sentence[end].find_first_of(".,"), sentence[end].size()) == 3) {
    digits += sentence[end++];
  }
  // "2 500 ml bottles" holds two numbers where spaces do not group, unless something shows that
  // they do here: a no-break space, a leading zero, a decimal comma or a currency sign after.
  const bool is_priced = sentence.is(end, Word::Kind::currency);
  if (end > at + 1 && locale.decimal_mark() != "," && !is_priced && !has(digits, ',') &&
      sentence[at + 1][0] != '0' && sentence.text()[sentence.word(at).end] == ' ') {
    digits = sentence[at];
    end = at + 1;
  }
  // "1.500 €" cannot have three decimal places in any locale.
  const bool is_coarse = is_priced && locale.money_digits() < 3;
  const auto value = digits_value(digits, is_coarse ? ' ' : locale.decimal_mark()[0]);
  return value ? std::optional(Amount{{at, end}, *value}) : std::nullopt;
}

/// A number with only scales below `limit`: the "two hundred" of "a thousand two hundred".
std::optional<Amount> scaled_at(const Sentence& sentence, size_t at, const Locale& locale,
                                double limit) {
  static const WordList names = spelled_numbers("%spellout-cardinal", "numbers.cardinals"_words);
  const auto scale_at = [&](size_t word) {
    const auto scale = listed_at(sentence, word, "numbers.scales"_words);
    return scale || !sentence.word(word).joined
               ? scale
               : listed_at(sentence, word, "numbers.joined_scales"_words);
  };
  auto number = sentence.is(at, Word::Kind::digits) ? digits_at(sentence, at, locale)
                                                    : listed_at(sentence, at, names);
  const size_t lead = sentence.phrase_at(at, "numbers.one_of_scale"_words);
  if (!number && sentence.is(at + lead, "numbers.scales"_words)) {
    number = Amount{{at, at + lead}, 1};
  }
  for (double last = 0; number;) {
    if (const auto fraction = listed_at(sentence, number->to, "numbers.fractions"_words)) {
      number = Amount{{at, fraction->to}, number->value + fraction->value};
    }
    const auto scale = scale_at(number->to);
    if (!scale || scale->value <= last || scale->value >= limit) {
      break;
    }
    last = scale->value;
    number = Amount{{at, scale->to}, number->value * last};
    const size_t next = number->to + sentence.phrase_at(number->to, "numbers.and"_words);
    const auto rest = last >= 100 && sentence.phrase_at(next, names) > 0
                          ? scaled_at(sentence, next, locale, last)
                          : std::nullopt;
    // In "between one hundred and two hundred" the second is a number of its own.
    if (rest && rest->value < last && scale_at(rest->to).value_or(Amount()).value != last) {
      number = Amount{{at, rest->to}, number->value + rest->value};
    }
  }
  return number;
}

}  // namespace

std::optional<Amount> number_at(const Sentence& sentence, size_t at, const Locale& locale) {
  return scaled_at(sentence, at, locale, 1e15);
}

std::optional<Amount> ordinal_at(const Sentence& sentence, size_t at) {
  static const WordList names = spelled_numbers("%spellout-ordinal", "numbers.ordinals"_words);
  if (!sentence.is(at + 1, "numbers.ordinal_endings"_words) || !sentence.word(at + 1).joined) {
    return listed_at(sentence, at, names);
  }
  const int64_t number = parse_integer(sentence[at]).value_or(0);
  return number > 0 && number < 1000
             ? std::optional(Amount{{at, at + 2}, static_cast<double>(number)})
             : std::nullopt;
}

}  // namespace decant
