// Corrects typos against the words that an application's own sentences use.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "interpret/evidence.hpp"

namespace decant {

class Encoder;
struct Tokenized;

/// A sentence as the encoder should see it: without typos, and with spaces for emoji.
struct Corrected {
  struct Change {
    Bytes typed;
    Bytes written;
  };

  std::string text;
  std::vector<Change> changes;  ///< In order.
  float known_words = 0;  ///< The share of its words that are, or were corrected to, known ones.

  /// Makes offsets into `text` offsets into what was typed.
  void restore_offsets(Tokenized& tokenized) const;
};

class Spelling {
 public:
  /// The encoder must outlive it.
  Spelling(const std::vector<Candidate>& candidates, const Encoder& encoder);

  Corrected correct(std::string_view typed) const;

 private:
  /// Whether the application or the encoder has the word, in any case.
  bool knows(std::string_view word) const;

  /// The application's word that an unknown one is a typo for, or the two that it runs together.
  /// The words on either side choose between equal typos. Empty if there is nothing to mend.
  std::string mend(std::string_view word, std::string_view before, std::string_view after) const;

  size_t uses_of_pair(std::string_view first, std::string_view second) const;
  std::string split_in_two(const std::string& typed) const;

  const Encoder& encoder_;
  std::map<std::string, size_t, std::less<>> uses_;
  std::map<std::string, size_t, std::less<>> pair_uses_;  ///< Of two words in a row.
};

}  // namespace decant
