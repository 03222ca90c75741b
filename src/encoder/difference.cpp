#include "encoder/difference.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "base/ids.hpp"
#include "encoder/hub.hpp"

namespace decant {

std::span<const EmbeddedFile> tuned_files();

namespace bert {

uint64_t tuning_digest() {
  uint64_t digest = 0;
  for (const EmbeddedFile& file : tuned_files()) {
    digest += std::hash<std::string_view>{}(file.bytes);
  }
  return digest;
}

std::string_view difference_for(const Safetensors& source) {
  for (const PinnedModel* model : {&kPinnedEncoder, &kPinnedReranker, &kPinnedMultilingual}) {
    if (source.bytes().size() == model->weights().size &&
        sha256(source.bytes()) == model->weights().sha256) {
      return std::ranges::find(tuned_files(), model->difference, &EmbeddedFile::path)->bytes;
    }
  }
  return {};
}

Result<Difference> Difference::of(const Tensor& matrix, std::string_view bytes) {
  const Safetensors tuned = TRY(Safetensors::view(bytes, "model/tuned"));
  const std::string name = matrix.name.substr(0, matrix.name.rfind('.'));
  const size_t rank = tuned.rows_of(name + ".down");
  Difference difference;
  if (rank > 0) {
    difference.rank_ = rank;
    difference.up_ = TRY(tuned.tensor(name + ".up", {matrix.rows, rank})).floats();
    difference.down_ = TRY(tuned.tensor(name + ".down", {rank, matrix.columns})).floats();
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
