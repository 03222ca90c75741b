#include "interpret/learning/network.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace decant {

Network::Network(std::string_view bytes) {
  std::vector<Points> layers;
  while (!bytes.empty()) {
    std::array<uint32_t, 2> counts{};
    if (bytes.size() < sizeof counts) {
      return;
    }
    std::memcpy(counts.data(), bytes.data(), sizeof counts);
    bytes.remove_prefix(sizeof counts);
    const size_t outputs = counts[0];
    const size_t width = size_t{counts[1]} + 1;
    if (outputs == 0 || outputs > bytes.size() / sizeof(float) / width ||
        (!layers.empty() && layers.back().size() != counts[1])) {
      return;
    }
    Points& layer = layers.emplace_back(Points::zeros(outputs, width));
    const size_t size = layer.values.size() * sizeof(float);
    std::memcpy(layer.values.data(), bytes.data(), size);
    bytes.remove_prefix(size);
  }
  layers_ = std::move(layers);
}

std::vector<float> Network::run(std::span<const float> input) const {
  std::vector<float> values(input.begin(), input.end());
  for (const Points& layer : layers_) {
    std::vector<float> outputs(layer.size());
    for (size_t i = 0; i < outputs.size(); ++i) {
      const float sum = dot_product(layer[i].first(values.size()), values) + layer[i].back();
      outputs[i] = &layer == &layers_.back() ? sum : std::max(sum, 0.0F);
    }
    values = std::move(outputs);
  }
  return values;
}

void softmax(std::span<float> logits) {
  const float most = *std::ranges::max_element(logits);
  float sum = 0;
  for (float& logit : logits) {
    logit = std::exp(logit - most);
    sum += logit;
  }
  for (float& logit : logits) {
    logit /= sum;
  }
}

}  // namespace decant
