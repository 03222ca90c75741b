// Short replies that need no model: yes, no, cancel, and a sign-in code.
#pragma once

#include <string>
#include <string_view>

namespace decant {

class Sentence;

enum class Assent { none, yes, no, cancel, resume };

/// `none` unless the whole message is that reply: "yes, but in red" is not a yes.
Assent read_assent(std::string_view text);

/// The index of the first word after "oh, and please" and the like.
size_t skip_preamble(const Sentence& sentence);

/// Whether the words ask or order something, where a name or a street would only state it.
bool sounds_like_request(std::string_view text);

/// Writes "•" over each run of exactly `length` digits, which spaces or dashes may part, and gives
/// the digits of the first. Empty if there is none.
std::string mask_digits(std::string& text, size_t length);

}  // namespace decant
