// A BERT cross-encoder, run in process: how well a passage answers a question.
#pragma once

#include <memory>
#include <string>

#include "base/files.hpp"

namespace decant {

/// Immutable, and safe to share between threads.
class Reranker {
 public:
  struct Pair {
    std::string question;  ///< Read to its 32nd token...
    std::string passage;   ///< ...and this to its 80th.
  };

  /// As `Encoder::load`, for a model with a classifier of one label on top.
  static Result<std::shared_ptr<const Reranker>> load(const Path& model_dir,
                                                      const Path& cache_dir = cache_folder(),
                                                      std::string_view kernel = {});
  ~Reranker();

  /// What scoring the pair costs.
  size_t count_tokens(const Pair& pair) const;

  /// The classifier's logit.
  float score(const Pair& pair) const;

 private:
  struct Parts;
  explicit Reranker(std::unique_ptr<const Parts> parts);

  std::unique_ptr<const Parts> parts_;
};

}  // namespace decant
