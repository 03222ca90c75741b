// Events for the operator, one line each on standard error. Never pass a secret, token or code.
#pragma once

#include <string_view>

#include "base/value.hpp"

namespace decant {

void log_info(std::string_view event, const Record& facts = {});
void log_warning(std::string_view event, const Record& facts = {});
void log_error(std::string_view event, const Record& facts = {});

}  // namespace decant
