// Tells the words of the language from typos.
#pragma once

#include <string_view>

#include "language/words.hpp"

namespace decant {

class Encoder;

/// A word of the language is never taken for a typo: "rugs" is not "mugs".
bool is_real_word(std::string_view word, const Encoder& encoder);

}  // namespace decant
