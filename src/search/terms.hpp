// Text as the keys that are indexed and compared.
#pragma once

#include <string_view>

#include "language/words.hpp"

namespace decant {

class Encoder;

/// A word of the language is never taken for a typo: "rugs" is not "mugs".
bool is_real_word(std::string_view word, const Encoder& encoder);

/// The one key for a measure, however it is written: "0.5 litres" is "500ml". Empty if `unit` is
/// not a unit.
std::string measure_key(double number, std::string_view unit);

/// The folded words, with each measure as its key.
Strings terms_of(std::string_view text);

/// The same, each in the singular.
Strings keys_of(std::string_view text);

}  // namespace decant
