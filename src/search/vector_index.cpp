#include "search/vector_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace decant {

namespace {

float inner(const Direction& a, const Direction& b) {
  return static_cast<float>(std::inner_product(a.begin(), a.end(), b.begin(), 0));
}

std::vector<uint64_t> signs_of(const Direction& direction) {
  std::vector<uint64_t> signs((direction.size() + 63) / 64);
  for (size_t at = 0; at < direction.size(); ++at) {
    signs[at / 64] |= static_cast<uint64_t>(direction[at] > 0) << (at % 64);
  }
  return signs;
}

}  // namespace

Direction direction_of(std::span<const float> embedding) {
  float largest = 1e-9F;
  for (const float value : embedding) {
    largest = std::max(largest, std::abs(value));
  }
  Direction direction;
  for (const float value : embedding) {
    direction.push_back(static_cast<int8_t>(std::lround(value * 127 / largest)));
  }
  return direction;
}

void VectorIndex::put(Slot slot, const Direction& direction) {
  const std::vector<uint64_t> signs = signs_of(direction);
  stride_ = std::max(stride_, signs.size());
  rows_.resize(std::max<size_t>(rows_.size(), slot + 1));
  signs_.resize(rows_.size() * stride_);
  rows_[slot] = {direction, std::sqrt(inner(direction, direction))};
  std::ranges::copy(signs, signs_.data() + slot * stride_);
}

float VectorIndex::cosine(Slot slot, const Direction& direction) const {
  if (!has(slot)) {
    return 0;
  }
  const Row& row = rows_[slot];
  return inner(row.direction, direction) / (row.length * std::sqrt(inner(direction, direction)));
}

std::vector<float> VectorIndex::cosines(const Direction& direction) const {
  const float length = std::sqrt(inner(direction, direction));
  std::vector<float> all;
  all.reserve(rows_.size());
  for (const Row& row : rows_) {
    all.push_back(row.direction.empty() ? 0
                                        : inner(row.direction, direction) / (row.length * length));
  }
  return all;
}

std::vector<Slot> VectorIndex::around(const Direction& direction, size_t most) const {
  const std::vector<uint64_t> signs = signs_of(direction);
  std::vector<std::pair<int, Slot>> heap;  // The farthest is on top.
  for (Slot slot = 0; slot < rows_.size(); ++slot) {
    int distance = 0;
    for (size_t word = 0; word < stride_; ++word) {
      distance += std::popcount(signs[word] ^ signs_[slot * stride_ + word]);
    }
    if ((heap.size() == most && distance >= heap[0].first) || !has(slot)) {
      continue;
    }
    heap.emplace_back(distance, slot);
    std::ranges::push_heap(heap);
    if (heap.size() > most) {
      std::ranges::pop_heap(heap);
      heap.pop_back();
    }
  }
  std::vector<Slot> slots(heap.size());
  std::ranges::transform(heap, slots.begin(), &std::pair<int, Slot>::second);
  return slots;
}

}  // namespace decant
