// What the converters from other formats have in common.
#pragma once

#include "base/value.hpp"

namespace decant {

/// Something that was not carried over as it stood.
struct Leftover {
  std::string where;  ///< In the source: "calls.placeOrder", or a file.
  std::string what;
};

/// Sets the member, unless the value is null or an empty string, array or record.
void set_given(Record& record, std::string_view name, const Value& value);
/// A lone value reads as an array of one.
Array items_of(const Value& value);
/// "cart_line" and "cart.line" are "cartLine".
std::string camel_case(std::string_view name);

}  // namespace decant
