// A model's matrices in the kernels' layout: packed once, and mapped from a cache ever after.
#pragma once

#include <string>
#include <vector>

#include "encoder/kernels/kernel.hpp"
#include "encoder/safetensors.hpp"

namespace decant::bert {

/// Tensors with the same columns, whose rows become one matrix.
using Stack = std::vector<Tensor>;

/// Copies share their bytes.
class PackedMatrices {
 public:
  /// A pinned model's are packed with its tuned difference added (see difference.hpp).
  /// A cache that is stale or damaged is made again. One that cannot be written is done without.
  static Result<PackedMatrices> load(const Safetensors& source, const std::vector<Stack>& stacks,
                                     const Path& cache_dir);

  /// One for each stack, without biases.
  const std::vector<Matrix>& matrices() const { return matrices_; }

  /// Stands for the content of the source and its difference, and for the way in which it was
  /// packed.
  uint64_t digest() const { return digest_; }

 private:
  PackedMatrices(std::shared_ptr<const void> owner, std::string_view bytes,
                 const std::vector<Stack>& stacks);

  std::shared_ptr<const void> owner_;
  std::vector<Matrix> matrices_;
  uint64_t digest_ = 0;
};

}  // namespace decant::bert
