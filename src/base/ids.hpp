// Unguessable ids, digests, and bytes as text.
#pragma once

#include <string>
#include <string_view>

namespace decant {

/// The prefix, then lower-case letters and digits that each carry five random bits.
std::string random_id(std::string_view prefix, size_t length = 16);

std::string random_digits(size_t length);

/// In lower-case hexadecimal.
std::string sha256(std::string_view bytes);

std::string to_base64(std::string_view bytes);
/// Empty if it is malformed.
std::string from_base64(std::string_view text);

/// Compares in a time that does not depend on where the two differ.
bool same_secret(std::string_view a, std::string_view b);

}  // namespace decant
