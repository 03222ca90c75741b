#include "tools/conversion.hpp"

#include <cctype>

namespace decant {

void set_given(Record& record, std::string_view name, const Value& value) {
  if (value.truthy() || value.is_number() || value.is<bool>()) {
    record.set(name, value);
  }
}

Array items_of(const Value& value) {
  return value.is<Array>() || value.is_null() ? value.array() : Array(1, value);
}

std::string camel_case(std::string_view name) {
  std::string joined;
  bool starts_word = false;
  for (const unsigned char c : name) {
    if (std::isalnum(c) != 0) {
      joined += static_cast<char>(starts_word ? std::toupper(c) : c);
    }
    starts_word = std::isalnum(c) == 0 && !joined.empty();
  }
  return joined;
}

}  // namespace decant
