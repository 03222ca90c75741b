// BERT's tokenizer, keeping each token's place in the original text.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "encoder/config.hpp"
#include "encoder/encoding.hpp"

namespace decant::bert {

class SentencePieces;

/// Gives the ids that Hugging Face's does, but for one thing: "[SEP]" and the other markers are
/// plain text when a visitor types them.
class Tokenizer {
 public:
  /// From the folder's sentencepiece.bpe.model if it has one, and else its vocab.txt.
  static Result<Tokenizer> load(const Path& folder, const Config& config);

  /// `limit` counts the two markers.
  void tokenize(std::string_view text, size_t limit, Tokenized& out) const;

  int32_t unknown_id() const { return unknown_; }
  const std::string& vocabulary() const { return *vocabulary_; }

 private:
  using Pieces = std::unordered_map<std::string_view, int32_t>;
  class Reading;

  std::shared_ptr<const std::string> vocabulary_;          ///< What the keys below point into.
  std::shared_ptr<const SentencePieces> sentence_pieces_;  ///< If set, it does all the work.
  Pieces openings_;
  Pieces continuations_;  ///< Without their "##".
  int32_t unknown_ = 0;
  int32_t start_ = 0;
  int32_t end_ = 0;
  bool lower_case_ = true;
  bool strip_accents_ = true;
};

}  // namespace decant::bert
