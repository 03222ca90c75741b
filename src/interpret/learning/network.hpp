// A small feed-forward network, trained elsewhere.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "interpret/learning/points.hpp"

namespace decant {

/// Dense layers, with a rectifier between each two.
class Network {
 public:
  /// Each layer is its counts of outputs and of inputs as 32-bit integers, then each output's
  /// weights and its bias as 32-bit floats, all little-endian. Any other bytes give no layers.
  explicit Network(std::string_view bytes);

  /// Zero when there are no layers.
  size_t inputs() const { return layers_.empty() ? 0 : layers_.front().width - 1; }

  /// Takes `inputs()` values.
  std::vector<float> run(std::span<const float> input) const;

 private:
  std::vector<Points> layers_;
};

/// Turns logits into probabilities.
void softmax(std::span<float> logits);

}  // namespace decant
