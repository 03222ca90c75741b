#include "language/messages.hpp"

#include <unicode/msgfmt.h>

#include <stdexcept>

#include "language/word_list.hpp"

namespace decant {

std::string message(std::string_view name, const Record& values) {
  const size_t dot = name.find('.');
  const std::string& pattern =
      word_list("messages." + std::string(name.substr(0, dot))).value(name.substr(dot + 1));
  if (pattern.empty()) {
    throw std::logic_error("there is no message " + std::string(name));
  }
  if (values.empty()) {
    return pattern;
  }
  std::vector<icu::UnicodeString> names;
  std::vector<icu::Formattable> arguments;
  for (const auto& [key, value] : values) {
    names.push_back(icu::UnicodeString::fromUTF8(key));
    arguments.push_back(value.is<int64_t>()
                            ? icu::Formattable(value.integer())
                            : icu::Formattable(icu::UnicodeString::fromUTF8(value.text())));
  }
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString worded;
  icu::MessageFormat(icu::UnicodeString::fromUTF8(pattern), icu::Locale::getEnglish(), status)
      .format(names.data(), arguments.data(), static_cast<int32_t>(names.size()), worded, status);
  if (U_FAILURE(status) != 0) {
    throw std::logic_error("the message " + std::string(name) + " is malformed");
  }
  std::string text;
  worded.toUTF8String(text);
  return text;
}

}  // namespace decant
