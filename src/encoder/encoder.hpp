// A BERT sentence encoder, run in process: text to vectors.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"
#include "encoder/encoding.hpp"

namespace decant {

/// Immutable, and safe to share between threads. Any bytes are accepted as text: those that are
/// not UTF-8 are skipped, and tokens past `max_tokens()` are cut.
class Encoder {
 public:
  /// Reads config.json, vocab.txt and model.safetensors from `model_dir`. The packed weights are
  /// kept in `cache_dir`, which may be missing, damaged or read-only. `kernel` is one of
  /// `runnable_kernels()`; when empty it is $DECANT_KERNEL, or else the quickest.
  static Result<std::shared_ptr<const Encoder>> load(const Path& model_dir,
                                                     const Path& cache_dir = cache_folder(),
                                                     std::string_view kernel = {});
  ~Encoder();

  size_t width() const;
  size_t layers() const;
  size_t max_tokens() const;
  std::string_view kernel() const;

  /// Hexadecimal, and different for another model or arithmetic: a key for cached vectors.
  const std::string& fingerprint() const;

  /// How many times `encode` and `embed` have run the model.
  uint64_t passes() const;

  /// Whether the word, in any case, is a single token of the vocabulary.
  bool knows_word(std::string_view word) const;

  /// Tokens and words alone, in about a microsecond a word.
  void tokenize(std::string_view text, Tokenized& reused) const;

  void encode(std::string_view text, Encoding& reused) const;

  /// The mean of the last layer, at unit length.
  Embedding embed(std::string_view text) const;

  /// Called once for each text, in no order and from several threads at once. The encoding lasts
  /// only for the call. It must not throw.
  using Visit = std::function<void(size_t index, const Encoding& encoding)>;

  /// Encodes in batches on `threads` threads (0: every core), and returns when all are done. Each
  /// result is exactly that of `encode`.
  void encode_all(std::span<const std::string> texts, const Visit& visit, size_t threads = 0) const;
  std::vector<Embedding> embed_all(std::span<const std::string> texts, size_t threads = 0) const;

 private:
  struct Parts;
  explicit Encoder(std::unique_ptr<const Parts> parts);

  std::unique_ptr<const Parts> parts_;
};

/// The kernels that this processor can run, quickest first; "portable" is the last.
std::vector<std::string> runnable_kernels();

}  // namespace decant
