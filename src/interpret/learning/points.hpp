// Vectors of one width, laid end to end.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace decant {

struct Points {
  size_t width = 0;
  std::vector<float> values;

  static Points zeros(size_t count, size_t width) {
    return {width, std::vector<float>(count * width)};
  }

  size_t size() const { return width == 0 ? 0 : values.size() / width; }
  std::span<float> operator[](size_t i) { return {values.data() + i * width, width}; }
  std::span<const float> operator[](size_t i) const { return {values.data() + i * width, width}; }
  void add(std::span<const float> point) {
    values.insert(values.end(), point.begin(), point.end());
  }
};

/// `sum += share * addend`
void add_scaled(std::span<float> sum, std::span<const float> addend, float share);

float dot_product(std::span<const float> a, std::span<const float> b);

/// A zero vector stays zero.
void set_length(std::span<float> vector, float length);

std::vector<float> mean_of(const Points& points);

/// Subtracts `mean`, then gives each of the point's equal blocks a length in proportion to its
/// weight, and the whole a length of one. A cosine is then a weighted mean of the blocks' cosines.
void standardise(std::span<float> point, std::span<const float> mean,
                 std::span<const float> block_weights);

}  // namespace decant
