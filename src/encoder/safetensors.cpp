#include "encoder/safetensors.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "base/json.hpp"
#include "encoder/config.hpp"

namespace decant::bert {

namespace {

static_assert(std::endian::native == std::endian::little, "as safetensors and the kernels are");

float widen_half(uint32_t bits) {
  const uint32_t sign = (bits & 0x8000U) << 16;
  const uint32_t rest = (bits & 0x7FFFU) << 13;
  if ((bits & 0x7C00U) == 0x7C00U) {
    return std::bit_cast<float>(sign | rest | 0x7F800000U);
  }
  // The exponents' biases differ by 112; multiplying also mends subnormal numbers.
  return std::bit_cast<float>(sign | rest) * 0x1p112F;
}

size_t element_size(Tensor::Type type) {
  return type == Tensor::Type::f32 ? 4 : 2;
}

std::optional<Tensor::Type> type_named(std::string_view name) {
  using enum Tensor::Type;
  for (const auto& [spelling, type] : {std::pair{"F32", f32}, {"F16", f16}, {"BF16", bf16}}) {
    if (name == spelling) {
      return type;
    }
  }
  return std::nullopt;
}

}  // namespace

void Tensor::read_row(size_t row, float* out) const {
  const size_t size = columns * element_size(type);
  const std::string_view part = bytes.substr(row * size, size);
  if (sparse) {
    sparse->copy(part, out);
  } else {
    std::memcpy(out, part.data(), size);
  }
  // Halves are widened in place, from the last.
  for (size_t i = type == Type::f32 ? 0 : columns; i-- > 0;) {
    uint16_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const char*>(out) + i * sizeof bits, sizeof bits);
    out[i] = type == Type::f16 ? widen_half(bits) : std::bit_cast<float>(uint32_t{bits} << 16);
  }
}

Result<Safetensors> Safetensors::open(const Path& path) {
  const MappedFile file = TRY(MappedFile::open(path));
  Safetensors tensors = TRY(view(file.bytes(), path));
  tensors.file_ = file;
  return tensors;
}

Result<Safetensors> Safetensors::view(std::string_view bytes, const Path& path) {
  Safetensors tensors;
  tensors.path_ = path;
  tensors.bytes_ = bytes;
  if (bytes.starts_with("version https://git-lfs")) {
    return bad_model(path, "this is a Git LFS pointer, not the weights; run `git lfs pull`");
  }
  uint64_t length = 0;
  bytes.copy(reinterpret_cast<char*>(&length), sizeof length);
  if (bytes.size() < sizeof length || length > bytes.size() - sizeof length) {
    return bad_model(path, "not a safetensors file, or one that was cut short");
  }
  const Result<Value> header = parse_json(bytes.substr(sizeof length, length));
  if (!header) {
    return bad_model(path, "its header is damaged: " + header.error().message);
  }
  tensors.header_ = *header;
  tensors.data_ = bytes.substr(sizeof length + length);
  return tensors;
}

size_t Safetensors::rows_of(const std::string& name) const {
  return static_cast<size_t>(header_[name].at("shape.0").integer());
}

Result<Tensor> Safetensors::tensor(const std::string& name,
                                   const std::vector<size_t>& shape) const {
  // A model saved with a task's head has its encoder under "bert".
  const Value& entry = header_[name].is_null() ? header_["bert." + name] : header_[name];
  if (entry.is_null()) {
    return bad_model(path_, fmt::format("it has no tensor {}, which a BERT model needs", name));
  }
  if (const Value wanted = Array(shape.begin(), shape.end()); entry["shape"] != wanted) {
    return bad_model(path_, fmt::format("{} has the shape {}, but config.json implies {}", name,
                                        to_json(entry["shape"]), to_json(wanted)));
  }
  const std::optional<Tensor::Type> type = type_named(entry["dtype"].text());
  if (!type) {
    return bad_model(path_, fmt::format("{} holds {}, and only F32, F16 and BF16 are supported",
                                        name, to_json(entry["dtype"])));
  }
  const size_t rows = shape.size() == 1 ? 1 : shape.front();
  const size_t size = rows * shape.back() * element_size(*type);
  const auto begin = static_cast<size_t>(entry.at("data_offsets.0").integer());
  const auto end = static_cast<size_t>(entry.at("data_offsets.1").integer());
  if (begin > end || end > data_.size() || end - begin != size) {
    return bad_model(path_, fmt::format("the file is cut short or damaged at {}", name));
  }
  return Tensor{*type, data_.substr(begin, size), rows, shape.back(), name};
}

std::vector<float> Tensor::floats() const {
  std::vector<float> values(rows * columns);
  for (size_t row = 0; row < rows; ++row) {
    read_row(row, values.data() + (row * columns));
  }
  return values;
}

}  // namespace decant::bert
