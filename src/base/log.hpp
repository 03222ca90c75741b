// Events for the operator, one line each on standard error. Never pass a secret, token or code.
#pragma once

#include <string>
#include <string_view>

#include "base/value.hpp"

namespace decant {

void log_info(std::string_view event, const Record& facts = {});
void log_warning(std::string_view event, const Record& facts = {});
void log_error(std::string_view event, const Record& facts = {});

/// Hides each URL's user and password, and what follows "password=". Every fact goes through this,
/// since a library's message may quote a setting.
std::string without_passwords(std::string text);

}  // namespace decant
