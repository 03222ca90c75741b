// Mends slips of the finger against the words that an application's own sentences use.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "interpret/evidence.hpp"

namespace decant {

class Encoder;

/// With spaces for the bytes of each emoji, which the encoder would take for an unknown word.
std::string blank_emoji(std::string_view text);

class Spelling {
 public:
  /// The encoder must outlive it.
  Spelling(const std::vector<Candidate>& candidates, const Encoder& encoder);

  /// Whether the application or the encoder has the word, in any case.
  bool knows(std::string_view word) const;

  /// The application's word that an unknown one is a slip for, or the two that it runs together.
  /// The words on either side choose between equal slips. Empty if there is nothing to mend.
  std::string mend(std::string_view word, std::string_view before = "",
                   std::string_view after = "") const;

 private:
  size_t uses_of_pair(std::string_view first, std::string_view second) const;
  std::string parted(const std::string& typed) const;

  const Encoder& encoder_;
  std::map<std::string, size_t, std::less<>> uses_;
  std::map<std::string, size_t, std::less<>> pair_uses_;  ///< Of two words in a row.
};

}  // namespace decant
