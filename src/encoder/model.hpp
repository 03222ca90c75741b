// What the encoder and the reranker have in common: a BERT model, ready to run.
#pragma once

#include "encoder/tokenizer.hpp"
#include "encoder/weights.hpp"

namespace decant::bert {

struct Model {
  /// As for `Encoder::load`.
  static Result<Model> load(const Path& folder, const Path& cache_dir, std::string_view kernel);

  Config config;
  Tokenizer tokenizer;
  Weights weights;
  const Kernel* kernel = nullptr;
};

}  // namespace decant::bert
