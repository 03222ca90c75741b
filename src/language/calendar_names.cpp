#include "language/calendar_names.hpp"

#include <unicode/dtfmtsym.h>
#include <unicode/dtptngen.h>

#include <memory>
#include <span>

#include "base/text.hpp"
#include "language/sentence.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

using Symbols = icu::DateFormatSymbols;
using CalendarNames = std::map<std::string, unsigned>;

CalendarNames load_calendar_names(bool of_months, const WordList& others) {
  CalendarNames names;
  UErrorCode status = U_ZERO_ERROR;
  const Symbols symbols(icu::Locale("numbers.language"_words.entries()[0].c_str()), status);
  for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
    int32_t count = 0;
    const icu::UnicodeString* all = of_months ? symbols.getMonths(count, Symbols::FORMAT, width)
                                              : symbols.getWeekdays(count, Symbols::FORMAT, width);
    const std::span<const icu::UnicodeString> listed(all, count);
    // ICU's weekdays start at 1, with Sunday.
    for (int32_t at = of_months ? 0 : 1; at < count; ++at) {
      std::string name;
      names.emplace(Sentence(listed[at].toUTF8String(name))[0],
                    of_months ? at + 1 : (at + 5) % 7 + 1);
    }
  }
  for (const std::string& name : others.entries()) {
    names.emplace(name, std::stoi(others.value(name)));
  }
  return names;
}

unsigned number_of_name(const std::string& word, const CalendarNames& names) {
  if (const auto found = names.find(word); found != names.end()) {
    return found->second;
  }
  // Shorter names are a letter away from other words.
  for (const auto& [name, number] : names) {
    if (word.size() >= 6 && name.size() >= 7 && word[0] == name[0] &&
        edit_distance(word, name) == 1) {
      return number;
    }
  }
  return 0;
}

}  // namespace

unsigned month_named(const std::string& word) {
  static const CalendarNames names = load_calendar_names(true, "dates.other_months"_words);
  return number_of_name(word, names);
}

unsigned weekday_named(const std::string& word) {
  static const CalendarNames names = load_calendar_names(false, "dates.other_weekdays"_words);
  return number_of_name(word, names);
}

bool puts_month_first(const Locale& locale) {
  thread_local std::map<std::string, bool> known;
  const auto [found, is_new] = known.try_emplace(locale.tag());
  if (is_new) {
    UErrorCode status = U_ZERO_ERROR;
    const std::unique_ptr<icu::DateTimePatternGenerator> patterns(
        icu::DateTimePatternGenerator::createInstance(
            icu::Locale::forLanguageTag(locale.tag(), status), status));
    const auto pattern = patterns ? patterns->getBestPattern("Md", status) : icu::UnicodeString();
    found->second = pattern.indexOf(u'M') < pattern.indexOf(u'd');
  }
  return found->second;
}

}  // namespace decant
