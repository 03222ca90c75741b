#include "language/messages.hpp"

#include <unicode/messagepattern.h>
#include <unicode/msgfmt.h>

#include <set>
#include <stdexcept>

#include "base/text.hpp"
#include "language/word_list.hpp"

namespace decant {

namespace {

icu::UnicodeString as_icu_pattern(std::string_view pattern) {
  return icu::UnicodeString::fromUTF8(pattern).findAndReplace(u"'", u"''");
}

Error malformed_message(std::string_view pattern) {
  return {"bad_message", "the braces of \"" + shorten(pattern, 60) + "\" are malformed"};
}

}  // namespace

const Translations::Texts& english_messages() {
  static const Translations::Texts all = [] {
    Translations::Texts texts;
    for (const ListLine& line : list_lines(language_file("messages.txt"))) {
      if (line.value) {
        texts.emplace(line.list + "." + line.entries[0], *line.value);
      }
    }
    return texts;
  }();
  return all;
}

std::string message(const Locale& locale, std::string_view name, const Record& values) {
  const auto english = english_messages().find(name);
  if (english == english_messages().end()) {
    throw std::logic_error("there is no message " + std::string(name));
  }
  const std::string* own = locale.translations().message(name);
  const std::string& pattern = own ? *own : english->second;
  if (values.empty()) {
    return pattern;
  }
  Result<std::string> text = format_message(locale, pattern, values);
  // A translation may ask for the plural of what is no number.
  return *(text ? std::move(text) : format_message(locale, english->second, values));
}

Result<std::string> format_message(const Locale& locale, std::string_view pattern,
                                   const Record& values) {
  std::vector<icu::UnicodeString> names;
  std::vector<icu::Formattable> arguments;
  for (const auto& [key, value] : values) {
    names.push_back(icu::UnicodeString::fromUTF8(key));
    arguments.push_back(value.is<int64_t>()
                            ? icu::Formattable(value.integer())
                            : icu::Formattable(icu::UnicodeString::fromUTF8(
                                  value.is<std::string>() ? value.text() : locale.display(value))));
  }
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString worded;
  const icu::Locale language = icu::Locale::forLanguageTag(locale.tag(), status);
  icu::MessageFormat(as_icu_pattern(pattern), language, status)
      .format(names.data(), arguments.data(), static_cast<int32_t>(names.size()), worded, status);
  if (U_FAILURE(status) != 0) {
    return malformed_message(pattern);
  }
  std::string text;
  return worded.toUTF8String(text);
}

Result<Strings> names_in_message(std::string_view pattern) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::MessagePattern parsed(as_icu_pattern(pattern), nullptr, status);
  if (U_FAILURE(status) != 0) {
    return malformed_message(pattern);
  }
  std::set<std::string> names;
  for (int32_t at = 0; at < parsed.countParts(); ++at) {
    if (std::string name; parsed.getPartType(at) == UMSGPAT_PART_TYPE_ARG_NAME) {
      names.insert(parsed.getSubstring(parsed.getPart(at)).toUTF8String(name));
    }
  }
  return Strings(names.begin(), names.end());
}

}  // namespace decant
