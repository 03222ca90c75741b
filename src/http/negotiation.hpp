// Giving a client the form of a response that it asked for: its type, its encoding, or a 304.
#pragma once

#include "http/message.hpp"

namespace decant {

/// The q-value that an Accept or Accept-Encoding header gives `offer`, by its most specific range.
double quality_of(std::string_view header, std::string_view offer);

/// The offer that Accept likes best, or empty if it refuses all. Of two that it likes equally, one
/// that it names beats one that it only allows, and then the earlier wins.
std::string_view preferred_type(const Request& request,
                                const std::vector<std::string_view>& offers);

/// Applies If-None-Match and Accept-Encoding, and turns the response's fields into headers.
void finish_response(const Request& request, Response& response);

}  // namespace decant
