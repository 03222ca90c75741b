// Which rows hold which words, and how firmly.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/value.hpp"

namespace decant {

/// A row's place in the indexes of its entity.
using Slot = uint32_t;

/// Where a row has a word, weakest first.
enum class Hold : uint8_t {
  none,
  prose,  ///< In a `text` field, or the title of a row that it refers to.
  label,  ///< In a short field, such as its tags.
  title,
  head  ///< The word of its title that says what it is: the "mug" of "Enamel Camp Mug".
};

/// Every word given to it is a `singular`.
class WordIndex {
 public:
  struct Posting {
    Slot slot = 0;
    Hold hold = Hold::none;
  };
  using Words = std::map<std::string, Hold>;

  /// Replaces the row's words.
  void put(Slot slot, const Words& words);

  /// In order of slot.
  std::span<const Posting> postings(const std::string& word) const;
  Hold hold(Slot slot, const std::string& word) const;
  Hold firmest(const std::string& word) const;
  /// How many rows hold the word at least that firmly.
  size_t count(const std::string& word, Hold least) const;

  /// The first `most` rows that hold all the words at least that firmly.
  std::vector<Slot> holders(const Strings& words, Hold least, size_t most) const;

  /// The indexed words with the same stem, itself included.
  Strings forms(const std::string& word) const;

  /// The indexed word that this is a slip for; empty if there is none.
  std::string correct(const std::string& word) const;

 private:
  struct Entry {
    std::vector<Posting> postings;
    std::map<Hold, size_t> counts;
  };

  std::map<std::string, Entry> entries_;
  std::unordered_map<std::string, Strings> forms_;
  std::vector<std::vector<Entry*>> by_slot_;
};

}  // namespace decant
