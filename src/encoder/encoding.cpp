#include "encoder/encoding.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace decant {

void Encoding::mean(size_t layer, std::span<float> out) const {
  std::ranges::fill(out, 0.0F);
  const float share = 1 / static_cast<float>(tokens.size());
  for (size_t token = 0; token < tokens.size(); ++token) {
    const float* vector = token_vector(layer, token).data();
    for (size_t i = 0; i < width; ++i) {
      out[i] += vector[i] * share;
    }
  }
}

Embedding Encoding::embedding() const {
  Embedding vector(width);
  mean(layers, vector);
  const float squares = std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F);
  const float length = std::max(std::sqrt(squares), 1e-12F);
  for (float& value : vector) {
    value /= length;
  }
  return vector;
}

}  // namespace decant
