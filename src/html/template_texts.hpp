// The words in a template, which stand between `{{#t}}` and `{{/t}}`.
#pragma once

#include "base/locale.hpp"

namespace decant {

/// With each in the locale's language, and as text. Adds to `texts` those that it lacks.
std::string translate_template(std::string_view source, const Locale& locale, Strings& texts);

}  // namespace decant
