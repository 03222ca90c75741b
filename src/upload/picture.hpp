// Reading and resizing pictures, with libvips.
#pragma once

#include "rows/files.hpp"

namespace decant {

inline constexpr int64_t kMostMegapixels = 60;

struct Picture {
  std::string ending;  ///< ".jpg", ".png", ".webp" or ".gif": what its bytes are.
  /// The narrower ones are WebP, upright and without metadata. The picture itself is as it came,
  /// unless it told where it was taken.
  FileCopies copies;
};

/// It blocks. The errors are `invalid` for bytes that are no such picture, `too_large` for one of
/// too many pixels, and `not_configured` without the library.
Result<Picture> read_picture(const std::string& bytes);

}  // namespace decant
