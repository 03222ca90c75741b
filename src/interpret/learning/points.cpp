#include "interpret/learning/points.hpp"

#include <cmath>
#include <numeric>

namespace decant {

namespace {

float length_of(std::span<const float> vector) {
  return std::sqrt(dot_product(vector, vector));
}

}  // namespace

void add_scaled(std::span<float> sum, std::span<const float> addend, float share) {
  for (size_t i = 0; i < sum.size(); ++i) {
    sum[i] += share * addend[i];
  }
}

float dot_product(std::span<const float> a, std::span<const float> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F);
}

void set_length(std::span<float> vector, float length) {
  const float scale = length / std::max(length_of(vector), 1e-9F);
  for (float& value : vector) {
    value *= scale;
  }
}

std::vector<float> mean_of(const Points& points) {
  std::vector<float> mean(points.width);
  for (size_t i = 0; i < points.size(); ++i) {
    add_scaled(mean, points[i], 1 / static_cast<float>(points.size()));
  }
  return mean;
}

void standardise(std::span<float> point, std::span<const float> mean,
                 std::span<const float> block_weights) {
  add_scaled(point, mean, -1);
  const size_t width = point.size() / block_weights.size();
  const float whole = length_of(block_weights);
  for (size_t block = 0; block < block_weights.size(); ++block) {
    set_length(point.subspan(block * width, width), block_weights[block] / whole);
  }
}

}  // namespace decant
