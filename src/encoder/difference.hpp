// What tuning adds to the pinned model's matrices: model/tuned, embedded in the binary.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "encoder/safetensors.hpp"

namespace decant::bert {

/// The bytes of model/tuned/difference.safetensors.
std::string_view tuned_difference();

/// Whether these are the very weights that were tuned, wherever they lie. It may read them all.
bool is_pinned(const Safetensors& source);

/// The change to one matrix, as the product of two thin ones. By default it changes nothing.
class Difference {
 public:
  /// For a matrix of the pinned model. NAME.weight gains NAME.up times NAME.down, if they exist.
  static Result<Difference> of(const Tensor& matrix);

  void add_to_row(size_t row, std::span<float> values) const;

 private:
  size_t rank_ = 0;
  std::vector<float> up_;    ///< Rows by rank.
  std::vector<float> down_;  ///< Rank by columns.
};

}  // namespace decant::bert
