// What tuning adds to the pinned models' matrices: model/tuned, embedded in the binary.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "encoder/safetensors.hpp"

namespace decant::bert {

/// Stands for all of model/tuned.
uint64_t tuning_digest();

/// The bytes of the difference that was tuned for these very weights, wherever they lie. Empty for
/// any others. It may read them all.
std::string_view difference_for(const Safetensors& source);

/// The change to one matrix, as the product of two thin ones. By default it changes nothing.
class Difference {
 public:
  /// NAME.weight gains NAME.up times NAME.down, if that file has them.
  static Result<Difference> of(const Tensor& matrix, std::string_view bytes);

  void add_to_row(size_t row, std::span<float> values) const;

 private:
  size_t rank_ = 0;
  std::vector<float> up_;    ///< Rows by rank.
  std::vector<float> down_;  ///< Rank by columns.
};

}  // namespace decant::bert
