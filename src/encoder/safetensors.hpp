// Tensors read in place from a safetensors file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"
#include "encoder/mapped_file.hpp"

namespace decant::bert {

/// A view into a Safetensors, which must outlive it.
struct Tensor {
  enum class Type { f32, f16, bf16 };

  Type type = Type::f32;
  std::string_view bytes;
  size_t rows = 0;
  size_t columns = 0;
  std::string name;
  /// Set for a large table of which few rows are used: see `MappedFile::copy`.
  std::optional<MappedFile> sparse;

  /// Writes `columns` floats.
  void read_row(size_t row, float* out) const;

  /// Every row, end to end.
  std::vector<float> floats() const;
};

class Safetensors {
 public:
  static Result<Safetensors> open(const Path& path);

  /// Of bytes that outlive it, and so with no `file()`. `path` names them in errors.
  static Result<Safetensors> view(std::string_view bytes, const Path& path);

  /// The first dimension of a tensor, or 0 if there is none of that name.
  size_t rows_of(const std::string& name) const;

  /// An error unless it is there, lies within the file and has that shape. A tensor of one
  /// dimension is a single row.
  Result<Tensor> tensor(const std::string& name, const std::vector<size_t>& shape) const;

  const Path& path() const { return path_; }
  const MappedFile& file() const { return file_; }
  std::string_view bytes() const { return bytes_; }

 private:
  Path path_;
  MappedFile file_;
  std::string_view bytes_;
  Value header_;
  std::string_view data_;
};

}  // namespace decant::bert
