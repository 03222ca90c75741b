// GitHub's Markdown as safe HTML, as plain text, and as the blocks that can be quoted.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/value.hpp"

namespace decant {

struct TextLink {
  size_t begin = 0;  ///< Bytes of the text that it is in.
  size_t end = 0;
  std::string url;
};

/// A heading, a paragraph, an item of a list, or a row of a table with its columns' names.
struct TextBlock {
  enum class Kind { heading, paragraph, line };
  Kind kind = Kind::paragraph;
  std::string text;
  std::vector<TextLink> links;
  std::string marker;  ///< A list item's bullet or number.
  bool opens_list = false;
};

/// With each link's URL after it in brackets, unless its words spell that.
std::string with_urls(const TextBlock& block);

struct Markdown {
  std::string title;  ///< With `takes_title`: the opening heading, which is then in nothing else.
  std::string html;
  std::string text;  ///< Its blocks, `with_urls`.
  std::vector<TextBlock> blocks;
  bool is_plain = true;  ///< Only paragraphs, which `text` shows as well as `html` does.
};

struct MarkdownOptions {
  std::string path = "/";  ///< What relative links start from. They lose a final ".md".
  bool takes_title = false;
  bool keeps_breaks = false;  ///< Whether a line break in a paragraph is one on screen.
  /// What each `placeholder` stands for. A value is text, whatever marks it holds.
  Strings values;
};

/// Raw HTML, and a link or picture whose URL is not safe, stay text. A comment is left out.
Markdown render_markdown(std::string_view source, const MarkdownOptions& options = {});

/// Stands in a source for `MarkdownOptions::values[index]`.
std::string placeholder(size_t index);

}  // namespace decant
