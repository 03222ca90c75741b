#include "html/assets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/ids.hpp"

namespace decant {

const EmbeddedFile* find_asset(std::string_view name) {
  const auto files = web_files();
  const auto found = std::ranges::find(files, fmt::format("assets/{}", name), &EmbeddedFile::path);
  return found == files.end() ? nullptr : &*found;
}

std::string versioned(std::string_view path, std::string_view bytes) {
  return fmt::format("{}?v={}", path, sha256(bytes).substr(0, kVersionLength));
}

}  // namespace decant
