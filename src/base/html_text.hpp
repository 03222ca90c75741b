// Text and URLs that are safe inside a web page.
#pragma once

#include <string>
#include <string_view>

namespace decant {

/// For an element's content, or an attribute in double quotes.
std::string escape_html(std::string_view text);

/// The URL if it is a path on this site, or is http, https, mailto or tel. Otherwise empty.
std::string safe_url(const std::string& url);

}  // namespace decant
