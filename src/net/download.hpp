// A large file from the web to the disk, checked against its digest.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/files.hpp"
#include "base/result.hpp"

namespace decant {

/// `total` is 0 while it is unknown.
using DownloadProgress = std::function<void(uint64_t received, uint64_t total)>;

struct Download {
  std::string url;
  Path destination;
  std::string sha256;         ///< In lower-case hexadecimal.
  DownloadProgress progress;  ///< Optional.
};

/// Blocks. Follows redirects, and honours the usual proxy and CA variables. The destination appears
/// only when it is whole and has the digest. Of several processes that want one destination, one
/// fetches and the others wait for it. The errors are `download`, `wrong_digest` and `file`.
Result<> download(const Download& wanted);

}  // namespace decant
