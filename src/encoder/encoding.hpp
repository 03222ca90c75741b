// What the encoder makes of one sentence: its tokens, its words, and their vectors at every layer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace decant {

using Embedding = std::vector<float>;

/// A piece of a word. `begin` and `end` are byte offsets into the text as it was given.
struct WordPiece {
  int32_t id = 0;
  uint32_t begin = 0;
  uint32_t end = 0;
};

/// A run of letters and digits, or one punctuation mark: "$7.50" is four of these.
struct EncodedWord {
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t first_token = 0;
  uint32_t token_count = 0;
};

struct Tokenized {
  std::vector<WordPiece> tokens;   ///< From [CLS] to [SEP], which are empty and in no word.
  std::vector<EncodedWord> words;  ///< In order.
  bool truncated = false;          ///< The text went on past the last word.
  size_t second_from = SIZE_MAX;   ///< In a pair of texts, the first token of the second.
};

/// Reuse one for many sentences: once it has grown, encoding allocates nothing.
struct Encoding : Tokenized {
  size_t width = 0;
  size_t layers = 0;
  std::vector<float> states;  ///< By layer, then token. Read it through the functions below.

  /// Layer 0 is the input embedding, and layer `layers` the last.
  std::span<const float> token_vector(size_t layer, size_t token) const {
    return {states.data() + (layer * tokens.size() + token) * width, width};
  }

  /// Writes the mean of every token's vector, markers included, to the `width` floats of `out`.
  void mean(size_t layer, std::span<float> out) const;

  /// The mean of the last layer, at unit length.
  Embedding embedding() const;
};

}  // namespace decant
