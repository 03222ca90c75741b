// What a page tells search engines and link previews, derived from what it shows.
#pragma once

#include "html/page.hpp"

namespace decant {

/// `title`, `description`, `noindex`, `canonical`, `image`, `previous`, `next`, and `linked`:
/// JSON-LD texts that are safe inside a script element.
Record metadata_view(const Page& page);

}  // namespace decant
