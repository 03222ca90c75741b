// What a search asks for, and how well each row meets it.
#pragma once

#include <string_view>

#include "base/memo.hpp"
#include "search/shelf.hpp"
#include "search/things.hpp"

namespace decant {

class Encoder;

/// The key under which the shelf knows a word, mending a slip. Its own key if the shelf does not.
std::string key_on(const Shelf& shelf, const std::string& word, const Encoder& encoder);

/// Borrows the shelf, which must stay locked.
class Need {
 public:
  struct Fit {
    Slot slot = 0;
    float score = 0;
    bool meets = false;  ///< Otherwise it is at best a suggestion.
    bool near = false;   ///< Worth suggesting.
  };

  /// `phrases` keeps what the encoder made of earlier searches.
  Need(const Shelf& shelf, std::string_view text, const Encoder& encoder,
       const Thingness& thingness, Memo<Direction>& phrases);

  /// Whether the text holds nothing to look for.
  bool empty() const { return terms_.empty() && unwanted_.empty(); }

  /// The likeliest rows, best first, found in a time that hardly grows with the shelf.
  std::vector<Fit> candidates(size_t most) const;
  Fit fit(Slot slot) const;

  /// How far under the best score a row may fall and still be shown beside it.
  float margin() const;

 private:
  struct Term {
    std::string word;
    std::string key;
    Strings forms;
    float rarity = 0;
  };

  /// Gives the text with its slips mended.
  std::string read_terms(const Strings& words, const Encoder& encoder);
  /// Decides what to make of a thing that no row is labelled with.
  void weigh_unlabelled(const Encoder& encoder, const Thingness& thingness);
  Strings keys() const;
  /// From 0 to 1.
  float coverage(Slot slot) const;

  const Shelf& shelf_;
  std::vector<Term> terms_;
  Strings unwanted_;
  std::string thing_;  ///< The last word of the opening phrase: the "mug" of "big mug for tea".
  enum class Kind {
    named,    ///< Some row has every word in its title or labels, and only such rows fit.
    either,   ///< Several kinds of thing: "mugs or cups".
    of_kind,  ///< The thing is what some titles say they are, and only such rows fit.
    absent,   ///< It asks for a thing that no row is labelled with.
    open
  } kind_ = Kind::open;
  Direction direction_;
  Direction thing_direction_;
  float synonym_cosine_ = 1;  ///< What a row must reach to count as the thing without its label.
};

}  // namespace decant
