// Which rows hold which words, and in what role.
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
enum class Role : uint8_t {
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
    Role role = Role::none;
  };
  using Words = std::map<std::string, Role>;

  /// Replaces the row's words.
  void put(Slot slot, const Words& words);

  /// In order of slot.
  std::span<const Posting> postings(const std::string& word) const;
  Role role(Slot slot, const std::string& word) const;
  Role strongest(const std::string& word) const;
  /// How many rows hold the word at least that strongly.
  size_t count(const std::string& word, Role least) const;

  /// The first `most` rows that hold all the words at least that strongly.
  std::vector<Slot> rows_with(const Strings& words, Role least, size_t most) const;

  /// The indexed words with the same stem, itself included.
  Strings forms(const std::string& word) const;

  /// The indexed word that this is a typo for; empty if there is none.
  std::string correct(const std::string& word) const;
  /// The one word of a title that this is the start of, and well short of. Empty if there is none.
  std::string completion(const std::string& start) const;

 private:
  struct Entry {
    std::vector<Posting> postings;
    std::map<Role, size_t> counts;
  };

  std::map<std::string, Entry> entries_;
  std::unordered_map<std::string, Strings> forms_;
  std::vector<std::vector<Entry*>> by_slot_;
};

}  // namespace decant
