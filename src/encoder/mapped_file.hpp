// A file read through a memory map, so that only the pages in use take up memory.
#pragma once

#include <memory>
#include <string_view>

#include "base/files.hpp"

namespace decant::bert {

/// Copies share the map, which lasts as long as any of them.
class MappedFile {
 public:
  static Result<MappedFile> open(const Path& path);

  std::string_view bytes() const { return {start_.get(), size_}; }

  /// Copies a part of `bytes()` without mapping it, which would keep its neighbours in memory too.
  void copy(std::string_view part, void* out) const;

  /// Gives back the memory of the pages read so far. They can still be read.
  void release() const;

 private:
  std::shared_ptr<const char> start_;
  size_t size_ = 0;
  int descriptor_ = -1;
};

}  // namespace decant::bert
