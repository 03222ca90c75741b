// Points at a byte a value, for comparing a sentence with thousands of them.
#pragma once

#include <cstdint>

#include "interpret/learning/points.hpp"

namespace decant {

/// Between unit vectors, a product is off by some ten-thousandths, alike on every processor.
class CoarsePoints {
 public:
  CoarsePoints() = default;
  explicit CoarsePoints(const Points& points);
  /// From what `steps` and `scales` gave.
  CoarsePoints(const Points& steps, std::vector<float> scales);

  size_t size() const { return scales_.size(); }
  Points steps() const { return {width_, {steps_.begin(), steps_.end()}}; }
  const std::vector<float>& scales() const { return scales_; }

  /// For each of `others`, its dot product with each of these.
  Points products(const Points& others) const;

 private:
  size_t width_ = 0;
  std::vector<int8_t> steps_;
  std::vector<float> scales_;  ///< What one step is worth, for each point.
};

}  // namespace decant
