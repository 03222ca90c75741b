#include "encoder/weights.hpp"

#include <fmt/core.h>

namespace decant::bert {

namespace {

/// Where one of a layer's matrices is in the file.
struct LinearSource {
  Matrix Layer::* matrix;
  Strings names;
  size_t rows;
  size_t columns;
};

std::vector<LinearSource> linear_sources(const Config& config) {
  const size_t width = config.width;
  const Strings projections{"attention.self.query", "attention.self.key", "attention.self.value"};
  return {{&Layer::project, projections, width, width},
          {&Layer::merge, {"attention.output.dense"}, width, width},
          {&Layer::expand, {"intermediate.dense"}, config.inner_width, width},
          {&Layer::contract, {"output.dense"}, width, config.inner_width}};
}

}  // namespace

Result<Weights> Weights::load(const Path& file, const Config& config, const Path& cache_dir) {
  Weights weights(TRY(Safetensors::open(file)));
  TRY(weights.read_embeddings(config));
  TRY(weights.read_layers(config, cache_dir));
  weights.source_.file().release();
  return weights;
}

Result<std::vector<float>> Weights::read_whole(const std::string& name,
                                               const std::vector<size_t>& shape) const {
  return TRY(source_.tensor(name, shape)).floats();
}

/// The named tensors, of `size` floats each, end to end.
Result<const float*> Weights::read_vector(const Strings& names, size_t size) {
  std::vector<float>& values = vectors_.emplace_back(names.size() * size);
  for (size_t i = 0; i < names.size(); ++i) {
    TRY(source_.tensor(names[i], {size})).read_row(0, values.data() + i * size);
  }
  return values.data();
}

Result<Norm> Weights::read_norm(const std::string& name, const Config& config) {
  const float* both =
      TRY(read_vector({name + ".LayerNorm.weight", name + ".LayerNorm.bias"}, config.width));
  return Norm{config.width, config.epsilon, both, both + config.width};
}

Result<> Weights::read_embeddings(const Config& config) {
  const auto table = [&](std::string_view name, size_t rows) {
    return source_.tensor(fmt::format("embeddings.{}_embeddings.weight", name),
                          {rows, config.width});
  };
  words = TRY(table("word", config.vocabulary));
  words.sparse = source_.file();
  positions = TRY(table("position", config.positions));
  token_types = TRY(table("token_type", config.token_types));
  after_embedding = TRY(read_norm("embeddings", config));
  return {};
}

Result<> Weights::read_layers(const Config& config, const Path& cache_dir) {
  layers.resize(config.layers);
  std::vector<Stack> stacks;
  std::vector<Matrix*> matrices;
  for (size_t i = 0; i < config.layers; ++i) {
    const std::string layer = fmt::format("encoder.layer.{}.", i);
    layers[i].after_attention = TRY(read_norm(layer + "attention.output", config));
    layers[i].after_feed_forward = TRY(read_norm(layer + "output", config));
    for (const auto& [matrix, names, rows, columns] : linear_sources(config)) {
      Stack& stack = stacks.emplace_back();
      Strings biases;
      for (const std::string& name : names) {
        stack.push_back(TRY(source_.tensor(layer + name + ".weight", {rows, columns})));
        biases.push_back(layer + name + ".bias");
      }
      matrices.push_back(&(layers[i].*matrix));
      matrices.back()->biases = TRY(read_vector(biases, rows));
    }
  }
  packed_ = TRY(PackedMatrices::load(source_, stacks, cache_dir));
  for (size_t i = 0; i < matrices.size(); ++i) {
    const float* biases = matrices[i]->biases;
    *matrices[i] = packed_->matrices()[i];
    matrices[i]->biases = biases;
  }
  return {};
}

}  // namespace decant::bert
