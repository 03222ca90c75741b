// A phrasebook's lists, as they are searched.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "language/phrasebook/pattern.hpp"

namespace decant {

struct PhraseRules {
  struct Entry {
    std::vector<GlossStep> gloss;
    size_t rank = 0;        ///< Its place among all the lines.
    bool is_thing = false;  ///< It is from things.txt.
    bool is_noun = false;
  };

  /// Patterns with the same beginning share their nodes.
  struct Node {
    struct WordEdge {
      std::string lower;
      size_t next = 0;
    };
    struct ListEdge {
      PatternStep step;
      size_t next = 0;
    };

    std::multimap<std::string, WordEdge, std::less<>> words;  ///< By the folded word.
    std::vector<ListEdge> lists;
    const Entry* entry = nullptr;  ///< Of the pattern that ends here.
  };

  std::deque<Entry> entries;
  std::deque<Node> nodes;
  std::map<std::string, size_t, std::less<>> roots;  ///< By list.
};

}  // namespace decant
