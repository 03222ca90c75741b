// A search's text, as the keys that an index knows.
#pragma once

#include <string_view>

#include "search/entity_index.hpp"

namespace decant {

class Encoder;

/// The key under which the index knows a word, mending a typo. Its own key if the index does not.
std::string key_in(const EntityIndex& index, const std::string& word, const Encoder& encoder);

/// The two words of one row's labels that the word runs together: "baselayer". Empty if none.
Strings split_compound(const EntityIndex& index, const std::string& word);

struct QueryTerms {
  struct Term {
    std::string word;
    std::string key;
    Strings forms;
    float rarity = 0;
  };

  std::vector<Term> wanted;
  std::vector<Strings> unwanted;  ///< The keys of each thing that is excluded.
  std::string thing;   ///< The last word of the opening phrase: the "mug" of "big mug for tea".
  std::string mended;  ///< The text without its typos and exclusions.

  Strings keys() const;
  /// Each side of "a backpack and a water bottle". None for "a rack for boots and coats".
  std::vector<QueryTerms> conjuncts() const;
};

QueryTerms read_query(const EntityIndex& index, std::string_view text, const Encoder& encoder);

}  // namespace decant
