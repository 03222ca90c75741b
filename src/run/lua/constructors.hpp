// Lua drops a table's field whose value is nil. To tell `{ a = 1, b = nil }` from `{ a = 1 }`, each
// table constructor is rewritten to say which keys it was written with.
#pragma once

#include <string>
#include <string_view>

namespace decant {

inline constexpr const char* kConstructedGlobal = "__constructed";

/// Makes each `{...}` into `(__constructed({...}, "a b", n))`: the keys that are plain names, and
/// the number of keyed fields if some other key is among them, or else 0. Every line keeps its
/// number. The result is valid Lua if the source is.
std::string with_constructor_keys(std::string_view source);

}  // namespace decant
