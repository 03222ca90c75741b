// What a spec gives the classifier to choose from, and the sentences that stand for each choice.
#pragma once

#include <string>
#include <vector>

#include "spec/spec.hpp"

namespace decant {

/// A part of a text.
struct Bytes {
  size_t begin = 0;
  size_t end = 0;
};

/// A sentence, of which the bytes in `masks` are not to count.
struct MaskedText {
  std::string text;
  std::vector<Bytes> masks;
};

struct Candidate {
  const Shape* shape = nullptr;  ///< A shape, an area itself, or null for `unsupported`.
  Strings sentences;             ///< At least one, and each once.
  /// The examples that name a row, again without its name, so that they teach every row.
  std::vector<MaskedText> masked;
};

/// The shapes, then the areas, then `unsupported`. They point into the spec.
std::vector<Candidate> gather_candidates(const Spec& spec);

}  // namespace decant
