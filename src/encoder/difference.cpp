#include "encoder/difference.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "base/ids.hpp"
#include "encoder/hub.hpp"

namespace decant {

std::span<const EmbeddedFile> tuned_files();

namespace bert {

namespace {

constexpr std::string_view kDifferenceFile = "difference.safetensors";

std::vector<float> floats_of(const Tensor& tensor) {
  std::vector<float> values(tensor.rows * tensor.columns);
  for (size_t row = 0; row < tensor.rows; ++row) {
    tensor.read_row(row, values.data() + row * tensor.columns);
  }
  return values;
}

}  // namespace

std::string_view tuned_difference() {
  return std::ranges::find(tuned_files(), kDifferenceFile, &EmbeddedFile::path)->bytes;
}

bool is_pinned(const Safetensors& source) {
  return source.bytes().size() == kPinnedWeights.size &&
         sha256(source.bytes()) == kPinnedWeights.sha256;
}

Result<Difference> Difference::of(const Tensor& matrix) {
  const Safetensors tuned = TRY(Safetensors::view(tuned_difference(), kDifferenceFile));
  const std::string name = matrix.name.substr(0, matrix.name.rfind('.'));
  const size_t rank = tuned.rows_of(name + ".down");
  Difference difference;
  if (rank > 0) {
    difference.rank_ = rank;
    difference.up_ = floats_of(TRY(tuned.tensor(name + ".up", {matrix.rows, rank})));
    difference.down_ = floats_of(TRY(tuned.tensor(name + ".down", {rank, matrix.columns})));
  }
  return difference;
}

void Difference::add_to_row(size_t row, std::span<float> values) const {
  for (size_t k = 0; k < rank_; ++k) {
    const float weight = up_[row * rank_ + k];
    const float* direction = down_.data() + k * values.size();
    for (size_t column = 0; column < values.size(); ++column) {
      values[column] += weight * direction[column];
    }
  }
}

}  // namespace bert
}  // namespace decant
