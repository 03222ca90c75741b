// A page that the business wrote: pages/<area>/<slug>.md.
#pragma once

#include "base/files.hpp"
#include "language/passages.hpp"
#include "spec/fault.hpp"

namespace decant {

struct PageFile {
  std::string file;  ///< Relative to the application.
  std::string title;
  std::string description;  ///< Empty unless it is given.
  std::string html;
  std::string text;
  std::vector<Passage> passages;
  Strings pins;  ///< What a visitor may say that this page must answer, whatever else could.
  bool footer = false;
  std::string front_matter;  ///< With its dashes.
  std::string source;        ///< The Markdown after it.
};

/// Whether a file under pages/ is a page, and not a picture or an editor's copy.
bool is_page_file(const Path& path);

/// Reads its front matter, if it has any, and its Markdown. `path` is its address.
Result<PageFile, Fault> parse_page(std::string_view source, const std::string& file,
                                   const std::string& path);

}  // namespace decant
