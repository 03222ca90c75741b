// What Decant itself says to a visitor, from each language's messages.txt.
#pragma once

#include <string>
#include <string_view>

#include "base/locale.hpp"
#include "base/value.hpp"

namespace decant {

/// The message "heading.key" in the locale's language, with its named values. A name that
/// languages/en/messages.txt lacks is a fault of the program, and throws `std::logic_error`.
std::string message(const Locale& locale, std::string_view name, const Record& values = {});

/// By "heading.key".
const Translations::Texts& english_messages();

/// A pattern in ICU's MessageFormat, in which an apostrophe is only itself. Whole numbers choose
/// plurals, and other values are written as the locale displays them. The error is `bad_message`.
Result<std::string> format_message(const Locale& locale, std::string_view pattern,
                                   const Record& values);

/// The names in a pattern's braces, sorted. The error is `bad_message`.
Result<Strings> names_in_message(std::string_view pattern);

}  // namespace decant
