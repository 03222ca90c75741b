// What a spec gives the classifier to choose from, and the sentences that stand for each choice.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "spec/spec.hpp"

namespace decant {

struct Candidate {
  const Shape* shape = nullptr;  ///< A shape, an area itself, or null for `unsupported`.
  Strings sentences;             ///< At least one, and each once.
};

/// The shapes, then the areas, then `unsupported`. They point into the spec.
std::vector<Candidate> gather_candidates(const Spec& spec);

/// Bytes of a sentence, and the words that take their place.
struct Rewording {
  size_t begin = 0;
  size_t end = 0;
  std::string words;
};

/// Of changes that overlap, the one that begins first is made.
std::string reword(std::string_view text, std::vector<Rewording> changes);

/// What stands in for the name of one row ("product"), or for words that fit several ("products").
std::string mask_word(std::string_view entity, bool several);

}  // namespace decant
