// Mends slips of the finger against the words that an application's own sentences use.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "understand/evidence.hpp"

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

  /// The application's word that an unknown one is a slip for. Empty if there is none.
  std::string mend(std::string_view word) const;

 private:
  const Encoder& encoder_;
  std::map<std::string, size_t, std::less<>> uses_;
};

}  // namespace decant
