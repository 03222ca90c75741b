// The files of web/, which the build puts inside the binary.
#pragma once

#include <string>

#include "base/embedded.hpp"

namespace decant {

inline constexpr std::string_view kAssetsPath = "/-/assets/";
inline constexpr size_t kVersionLength = 12;

std::span<const EmbeddedFile> web_files();

/// A file of web/assets/, or null.
const EmbeddedFile* find_asset(std::string_view name);

/// The path with a query that changes with the file, so that a browser may keep it for good.
std::string versioned(std::string_view path, std::string_view bytes);

}  // namespace decant
