// Whole files in and out.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace decant {

using Path = std::filesystem::path;

Result<std::string> read_bytes(const Path& path);

/// A file that a person saved, as UTF-8 without its byte-order mark. Bytes that are not text in
/// the encoding that the mark names (UTF-8 without one) are an error that gives their line.
Result<std::string> read_text(const Path& path);
/// The same for bytes that are in hand. `path` names them in the error.
Result<std::string> decode_text(std::string_view bytes, const Path& path);

/// Creates missing folders. A reader sees the old file or the new one, never a part.
Result<> write_file(const Path& path, std::string_view bytes);

/// Where things that can be made again are kept: $DECANT_CACHE, else decant/ in the user's cache.
Path cache_folder();

/// The value of an environment variable; empty when it is not set.
std::string environment(const std::string& name);

}  // namespace decant
