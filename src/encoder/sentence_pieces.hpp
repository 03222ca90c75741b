// The multilingual model's tokenizer, through libsentencepiece.
#pragma once

#include <memory>
#include <string_view>

#include "encoder/config.hpp"
#include "encoder/encoding.hpp"

namespace sentencepiece {
class SentencePieceProcessor;
}

namespace decant::bert {

inline constexpr std::string_view kSentencePiecesFile = "sentencepiece.bpe.model";

/// Gives XLM-RoBERTa's ids for the text in lower case. A word is what stands between two spaces.
class SentencePieces {
 public:
  static constexpr int32_t kUnknown = 3;

  /// `model` is the content of `file`.
  static Result<std::shared_ptr<const SentencePieces>> load(std::string_view model,
                                                            const Path& file, const Config& config);
  SentencePieces();
  ~SentencePieces();

  /// `limit` counts the two markers.
  void tokenize(std::string_view text, size_t limit, Tokenized& out) const;

 private:
  std::unique_ptr<sentencepiece::SentencePieceProcessor> processor_;
};

}  // namespace decant::bert
