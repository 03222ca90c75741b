#include "encoder/packed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/ids.hpp"
#include "encoder/config.hpp"
#include "encoder/difference.hpp"

namespace decant::bert {

namespace {

/// Raise it whenever the same model would give other vectors: caches of those depend on it too.
constexpr int kArithmeticVersion = 1;

/// After it, for each matrix: its weights, then its scales. All begin on a cache line.
struct PackedHeader {
  uint64_t checksum = 0;  ///< Of every later byte.
  uint64_t stamp = 0;
  uint64_t digest = 0;
  uint64_t padding[5]{};
};

uint64_t quick_hash(std::string_view bytes) {
  return std::hash<std::string_view>{}(bytes);
}

uint64_t checksum_of(std::string_view packed) {
  return quick_hash(packed.substr(sizeof(PackedHeader::checksum)));
}

Matrix shape_of(const Stack& stack) {
  return {.rows = stack.size() * stack.front().rows, .columns = stack.front().columns};
}

size_t packed_size(const Matrix& matrix) {
  return matrix.rows * (matrix.columns + sizeof(float));
}

size_t packed_size(const std::vector<Stack>& stacks) {
  size_t size = sizeof(PackedHeader);
  for (const Stack& stack : stacks) {
    size += packed_size(shape_of(stack));
  }
  return size;
}

PackedHeader header_of(std::string_view packed) {
  PackedHeader header;
  std::memcpy(&header, packed.data(), sizeof header);
  return header;
}

/// Tells that the source has changed without reading it.
uint64_t stamp_of(const Safetensors& source) {
  std::error_code unknown;
  return quick_hash(
      fmt::format("{} {} {}", kArithmeticVersion, source.bytes().size(),
                  last_write_time(source.path(), unknown).time_since_epoch().count()));
}

Result<> pack_stack(const Safetensors& source, const Stack& stack, std::string_view tuned,
                    char* out) {
  std::vector<Difference> differences;
  for (const Tensor& tensor : stack) {
    differences.push_back(tuned.empty() ? Difference() : TRY(Difference::of(tensor, tuned)));
  }
  const Matrix shape = shape_of(stack);
  std::vector<float> values(shape.columns);
  for (size_t row = 0; row < shape.rows; ++row) {
    const size_t part = row / stack.front().rows;
    stack[part].read_row(row % stack.front().rows, values.data());
    differences[part].add_to_row(row % stack.front().rows, values);
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
      return bad_model(source.path(), "it holds a weight that is not a finite number");
    }
    const float scale =
        pack_row(values.data(), shape.columns, row, reinterpret_cast<uint8_t*>(out));
    std::memcpy(out + shape.rows * shape.columns + row * sizeof scale, &scale, sizeof scale);
  }
  return {};
}

Result<std::string> pack_all(const Safetensors& source, const std::vector<Stack>& stacks) {
  std::string packed(packed_size(stacks), '\0');
  char* next = packed.data() + sizeof(PackedHeader);
  const std::string_view tuned = difference_for(source);
  for (const Stack& stack : stacks) {
    TRY(pack_stack(source, stack, tuned, next));
    next += packed_size(shape_of(stack));
  }
  PackedHeader header{.stamp = stamp_of(source),
                      .digest = quick_hash(source.bytes()) + kArithmeticVersion +
                                (tuned.empty() ? 0 : quick_hash(tuned))};
  std::memcpy(packed.data(), &header, sizeof header);
  header.checksum = checksum_of(packed);
  std::memcpy(packed.data(), &header, sizeof header);
  return packed;
}

std::shared_ptr<const MappedFile> open_if_sound(const Path& path, size_t size, uint64_t stamp) {
  const Result<MappedFile> file = MappedFile::open(path);
  if (!file || file->bytes().size() != size) {
    return nullptr;
  }
  const PackedHeader header = header_of(file->bytes());
  const bool sound = header.stamp == stamp && header.checksum == checksum_of(file->bytes());
  return sound ? std::make_shared<const MappedFile>(*file) : nullptr;
}

}  // namespace

Result<PackedMatrices> PackedMatrices::load(const Safetensors& source,
                                            const std::vector<Stack>& stacks,
                                            const Path& cache_dir) {
  std::error_code unknown;
  // Releases that are tuned differently may share a cache, so each has a file of its own.
  const std::string place = sha256(
      fmt::format("{} {}", tuning_digest(), weakly_canonical(source.path(), unknown).string()));
  const Path path = cache_dir / fmt::format("weights-{}.int8", place.substr(0, 16));
  const auto open = [&] { return open_if_sound(path, packed_size(stacks), stamp_of(source)); };
  std::shared_ptr<const MappedFile> cached = open();
  if (!cached) {
    const auto packed = std::make_shared<const std::string>(TRY(pack_all(source, stacks)));
    cached = write_file(path, *packed) ? open() : nullptr;
    if (!cached) {
      return PackedMatrices(packed, *packed, stacks);
    }
  }
  return PackedMatrices(cached, cached->bytes(), stacks);
}

PackedMatrices::PackedMatrices(std::shared_ptr<const void> owner, std::string_view bytes,
                               const std::vector<Stack>& stacks)
    : owner_(std::move(owner)), digest_(header_of(bytes).digest) {
  const char* next = &bytes[sizeof(PackedHeader)];
  for (const Stack& stack : stacks) {
    Matrix& matrix = matrices_.emplace_back(shape_of(stack));
    matrix.weights = reinterpret_cast<const uint8_t*>(next);
    matrix.scales = reinterpret_cast<const float*>(next + matrix.rows * matrix.columns);
    next += packed_size(matrix);
  }
}

}  // namespace decant::bert
