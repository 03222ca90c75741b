// A file of known content from the web to the disk.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/files.hpp"
#include "base/result.hpp"

namespace decant {

using DownloadProgress = std::function<void(uint64_t received, uint64_t total)>;

struct Download {
  std::string url;
  Path destination;
  size_t size = 0;
  std::string sha256;         ///< In lower-case hexadecimal.
  DownloadProgress progress;  ///< Optional. Called each time that more has arrived.
};

/// Blocks. Follows redirects, and honours the usual proxy and CA variables. Nothing reaches the
/// disk until all is in memory and has the digest, so a download may be interrupted or run twice at
/// once. The errors are `download`, `wrong_digest` and `file`.
Result<> download(const Download& wanted);

}  // namespace decant
