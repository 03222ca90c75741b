// What a business has written, cut into the sentences that can be quoted.
#pragma once

#include "base/markdown.hpp"

namespace decant {

/// A sentence, or a line of a list or table.
struct Passage {
  std::string heading;  ///< The nearest one above it, or the question that it follows.
  std::string text;
  std::vector<TextLink> links;
  size_t section = 0;        ///< The same for those under one heading.
  bool opens_block = false;  ///< It starts a paragraph or a line.
  std::string marker;        ///< The bullet or number, if it starts an item of a list.
  std::string lead;          ///< Of an item, the sentence before its list: "We do not mend:".
  std::string field;         ///< For one of a row's, the field that holds it.
  bool is_fact = false;      ///< It is a label and a value, and no sentence that somebody wrote.
};

std::vector<Passage> passages_of(const std::vector<TextBlock>& blocks);

/// For text with no markup, in which each line is a block.
std::vector<Passage> passages_of(std::string_view text);

}  // namespace decant
