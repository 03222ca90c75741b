#include "interpret/learning/coarse_points.hpp"

#include <algorithm>
#include <cmath>

namespace decant {

namespace {

/// Appends the point as whole steps, at most `most` of them, and gives what a step is worth.
template <class Step>
float round_to_steps(std::span<const float> point, int most, std::vector<Step>& steps) {
  float largest = 1e-9F;
  for (const float value : point) {
    largest = std::max(largest, std::abs(value));
  }
  const float steps_in_one = static_cast<float>(most) / largest;
  steps.resize(steps.size() + point.size());
  std::ranges::transform(point, steps.end() - std::ssize(point), [&](float value) {
    return static_cast<Step>(value * steps_in_one + std::copysign(0.5F, value));
  });
  return 1 / steps_in_one;
}

int32_t sum_of_products(const int8_t* coarse, const int16_t* fine, size_t width) {
  int32_t sum = 0;
  for (size_t at = 0; at < width; ++at) {
    sum += static_cast<int16_t>(coarse[at]) * fine[at];
  }
  return sum;
}

#ifdef __x86_64__
[[gnu::target("avx2"), gnu::flatten]] int32_t sum_with_avx2(const int8_t* coarse,
                                                            const int16_t* fine, size_t width) {
  return sum_of_products(coarse, fine, width);
}
#endif

auto* quickest_sum() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    return sum_with_avx2;
  }
#endif
  return sum_of_products;
}

}  // namespace

CoarsePoints::CoarsePoints(const Points& points) : width_(points.width) {
  steps_.reserve(points.values.size());
  for (size_t i = 0; i < points.size(); ++i) {
    scales_.push_back(round_to_steps(points[i], INT8_MAX, steps_));
  }
}

CoarsePoints::CoarsePoints(const Points& steps, std::vector<float> scales)
    : width_(steps.width),
      steps_(steps.values.begin(), steps.values.end()),
      scales_(std::move(scales)) {}

Points CoarsePoints::products(const Points& others) const {
  // As fine as lets no sum overflow.
  const auto most =
      static_cast<int>(std::min<size_t>(INT16_MAX - 1, INT32_MAX / 128 / (width_ + 1)));
  std::vector<int16_t> fine;
  std::vector<float> fine_scales(others.size());
  for (size_t other = 0; other < others.size(); ++other) {
    fine_scales[other] = round_to_steps(others[other], most, fine);
  }
  auto* const sum = quickest_sum();
  Points found = Points::zeros(others.size(), size());
  for (size_t own = 0; own < size(); ++own) {
    for (size_t other = 0; other < fine_scales.size(); ++other) {
      const int32_t whole = sum(&steps_[own * width_], &fine[other * width_], width_);
      found[other][own] = static_cast<float>(whole) * scales_[own] * fine_scales[other];
    }
  }
  return found;
}

}  // namespace decant
