// Rows by meaning: their embeddings, a byte to a dimension.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/word_index.hpp"

namespace decant {

using Direction = std::vector<int8_t>;

Direction direction_of(std::span<const float> embedding);

class VectorIndex {
 public:
  /// An empty direction removes the row.
  void put(Slot slot, const Direction& direction);
  bool has(Slot slot) const { return slot < rows_.size() && !rows_[slot].direction.empty(); }

  /// Zero for a row that is not embedded.
  float cosine(Slot slot, const Direction& direction) const;

  /// The same for every slot.
  std::vector<float> cosines(const Direction& direction) const;

  /// The `most` rows whose signs agree best with the direction's, in no order. Comparing signs
  /// alone reads an eighth of the bytes, so take a few times as many as are wanted.
  std::vector<Slot> around(const Direction& direction, size_t most) const;

 private:
  struct Row {
    Direction direction;
    float length = 0;
  };

  std::vector<Row> rows_;
  size_t stride_ = 0;
  std::vector<uint64_t> signs_;  ///< `stride_` words for each slot.
};

}  // namespace decant
