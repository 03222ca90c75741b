// The words for numbers, months and weekdays that ICU has in a language, with their English.
#include <unicode/dtfmtsym.h>
#include <unicode/rbnf.h>

#include <set>

#include "base/text.hpp"
#include "language/phrasebook/phrasebook.hpp"

namespace decant {

namespace {

constexpr int32_t kMostOrdinal = 100;

std::string plain_text(const icu::UnicodeString& spelled) {
  std::string text;
  spelled.toUTF8String(text);
  replace_each(text, "\u00ad", "");
  return text;
}

std::vector<int32_t> spelled_cardinals() {
  std::vector<int32_t> numbers;
  for (int32_t number = 0; number < 100'000;) {
    numbers.push_back(number);
    number += number < 1000 ? 1 : number < 10'000 ? 100 : 1000;
  }
  return numbers;
}

void add_numbers(const icu::Locale& locale, std::vector<ListLine>& lines) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::RuleBasedNumberFormat own(icu::URBNF_SPELLOUT, locale, status);
  const icu::RuleBasedNumberFormat english(icu::URBNF_SPELLOUT, icu::Locale::getEnglish(), status);
  const auto spell = [&](const icu::RuleBasedNumberFormat& format, int32_t number,
                         const icu::UnicodeString& rules) {
    icu::UnicodeString text;
    icu::FieldPosition position;
    return plain_text(format.format(number, rules, text, position, status));
  };
  const auto add = [&](const char* list, int32_t number, const icu::UnicodeString& rules) {
    std::set<std::string> forms;
    for (int32_t set = 0; set < own.getNumberOfRuleSetNames(); ++set) {
      if (own.getRuleSetName(set).startsWith(rules) != 0) {
        forms.insert(spell(own, number, own.getRuleSetName(set)));
      }
    }
    lines.push_back({list, Strings(forms.begin(), forms.end()), spell(english, number, rules)});
  };
  for (const int32_t number : spelled_cardinals()) {
    add("number", number, "%spellout-cardinal");
  }
  for (int32_t number = 1; number <= kMostOrdinal; ++number) {
    add("ordinal", number, "%spellout-ordinal");
  }
}

void add_calendar(const icu::Locale& locale, std::vector<ListLine>& lines) {
  using Names = icu::DateFormatSymbols;
  UErrorCode status = U_ZERO_ERROR;
  const Names own(locale, status);
  const Names english(icu::Locale::getEnglish(), status);
  for (const bool of_months : {true, false}) {
    const auto names_in = [&](const Names& names) {
      int32_t count = 0;
      const icu::UnicodeString* all = of_months ? names.getMonths(count) : names.getWeekdays(count);
      return std::span<const icu::UnicodeString>(all, count);
    };
    const auto theirs = names_in(own);
    const auto ours = names_in(english);
    for (size_t at = 0; at < std::min(theirs.size(), ours.size()); ++at) {
      lines.push_back(
          {of_months ? "month" : "weekday", {plain_text(theirs[at])}, plain_text(ours[at])});
    }
  }
}

}  // namespace

std::vector<ListLine> spelled_lines(const std::string& language) {
  std::vector<ListLine> lines;
  const icu::Locale locale(language.c_str());
  add_numbers(locale, lines);
  add_calendar(locale, lines);
  return lines;
}

}  // namespace decant
