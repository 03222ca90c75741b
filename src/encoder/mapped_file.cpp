#include "encoder/mapped_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace decant::bert {

Result<MappedFile> MappedFile::open(const Path& path) {
  const auto failure = [&](std::string_view reason) {
    return Error{"file", fmt::format("cannot read {}: {}", path.string(), reason)};
  };
  std::error_code error;
  MappedFile file;
  file.size_ = file_size(path, error);
  if (error || file.size_ == 0) {
    return failure(error ? error.message() : "it is empty");
  }
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    return failure(std::strerror(errno));
  }
  void* start = ::mmap(nullptr, file.size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (start == MAP_FAILED) {
    const int reason = errno;
    ::close(descriptor);
    return failure(std::strerror(reason));
  }
  file.descriptor_ = descriptor;
  file.start_.reset(static_cast<const char*>(start), [=, size = file.size_](const char*) {
    ::munmap(start, size);
    ::close(descriptor);
  });
  return file;
}

void MappedFile::copy(std::string_view part, void* out) const {
  if (::pread(descriptor_, out, part.size(), part.data() - start_.get()) != std::ssize(part)) {
    std::memcpy(out, part.data(), part.size());
  }
}

void MappedFile::release() const {
  ::madvise(const_cast<char*>(start_.get()), size_, MADV_DONTNEED);
}

}  // namespace decant::bert
