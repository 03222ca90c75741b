// A parsed Markdown document without its markup.
#pragma once

#include "base/markdown.hpp"

struct cmark_node;

namespace decant {

/// Its `text`, `blocks` and `is_plain`.
Markdown read_plainly(cmark_node* root, bool keeps_breaks);

}  // namespace decant
