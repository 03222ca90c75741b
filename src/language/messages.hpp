// What Decant itself says to a visitor, from languages/en/messages.txt.
#pragma once

#include <string>
#include <string_view>

#include "base/value.hpp"

namespace decant {

/// The message "heading.key", with its named values: texts and whole numbers. A name that the file
/// lacks is a fault of the program, and throws `std::logic_error`.
std::string message(std::string_view name, const Record& values = {});

}  // namespace decant
