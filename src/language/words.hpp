// Text as the words that are indexed and compared.
#pragma once

#include <string>
#include <string_view>

#include "base/value.hpp"

namespace decant {

/// Folded runs of letters and digits. An apostrophe joins ("mens"), and so does a decimal point.
Strings words_of(std::string_view text);

/// A folded word without its plural ending. It is a key, and not always a word.
std::string singular(std::string_view word);

/// Of a regular noun.
std::string plural(std::string_view noun);

/// The key that a word shares with its other forms: "hikes" and "hiking".
std::string stem(std::string_view word);

/// Snowball's stem in that language, or the word itself if Snowball lacks the language.
std::string stem_in(const std::string& language, std::string_view word);

/// Whether the word is in a space-separated list.
bool among(std::string_view word, std::string_view list);

/// Grammar, courtesy and the verbs of asking: words that say nothing of what is wanted.
bool is_stop_word(std::string_view word);

/// In English, and in any case.
bool is_country_name(std::string_view text);

/// Whether `typed` is near enough to `meant` to be a typo of it.
bool is_typo_of(std::string_view typed, std::string_view meant);

}  // namespace decant
