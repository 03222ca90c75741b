// A BERT model's parameters, by the part that each plays.
#pragma once

#include <optional>
#include <vector>

#include "encoder/config.hpp"
#include "encoder/packed.hpp"

namespace decant::bert {

struct Layer {
  Matrix project;  ///< Queries, keys and values at once.
  Matrix merge;
  Norm after_attention;
  Matrix expand;
  Matrix contract;
  Norm after_feed_forward;
};

/// Owns all that its public members point to.
class Weights {
 public:
  static Result<Weights> load(const Path& file, const Config& config, const Path& cache_dir);
  Weights(Weights&&) = default;

  uint64_t digest() const { return packed_->digest(); }

  /// The values of a tensor that is no part of the layers, such as a classifier's.
  Result<std::vector<float>> read_whole(const std::string& name,
                                        const std::vector<size_t>& shape) const;

  Tensor words;
  Tensor positions;
  Tensor token_types;
  Norm after_embedding;
  std::vector<Layer> layers;

 private:
  explicit Weights(Safetensors source) : source_(std::move(source)) {}

  Result<const float*> read_vector(const Strings& names, size_t size);
  Result<Norm> read_norm(const std::string& name, const Config& config);
  Result<> read_embeddings(const Config& config);
  Result<> read_layers(const Config& config, const Path& cache_dir);

  Safetensors source_;
  std::optional<PackedMatrices> packed_;
  std::vector<std::vector<float>> vectors_;
};

}  // namespace decant::bert
