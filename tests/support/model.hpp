// The real models, loaded once for a test program. `decant model` fetches them.
#pragma once

#include <memory>

#include "encoder/encoder.hpp"
#include "encoder/hub.hpp"
#include "encoder/reranker.hpp"
#include "tests/support/scratch.hpp"

namespace decant {

inline Path test_model_dir() {
  const std::string chosen = environment("DECANT_MODEL");
  return chosen.empty() ? kPinnedEncoder.snapshot() : Path(chosen);
}

inline const std::shared_ptr<const Encoder>& shared_test_encoder() {
  static const auto encoder = must(Encoder::load(test_model_dir()));
  return encoder;
}

inline const Encoder& test_encoder() {
  return *shared_test_encoder();
}

inline Path test_reranker_dir() {
  const std::string chosen = environment("DECANT_RERANKER");
  return chosen.empty() ? kPinnedReranker.snapshot() : Path(chosen);
}

inline const std::shared_ptr<const Reranker>& shared_test_reranker() {
  static const auto reranker = must(Reranker::load(test_reranker_dir()));
  return reranker;
}

}  // namespace decant
