// A page that stands apart from the conversation, and runs no script.
#pragma once

#include "http/site.hpp"
#include "pour/pour.hpp"

namespace decant {

/// The template `apart`, with the reply's pour, if there is one, and whatever else `view` holds.
Task<Response> plain_page(const Exchange& exchange, std::optional<Reply> reply, Record view,
                          int status = 200);

/// The same, with only a heading and a notice. With the status 403 it offers to sign in.
Task<Response> plain_notice(const Exchange& exchange, std::string heading, std::string text,
                            int status);

}  // namespace decant
