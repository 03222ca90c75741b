// Files that the build puts inside the binary (see cmake/embed.cmake).
#pragma once

#include <span>
#include <string_view>

namespace decant {

struct EmbeddedFile {
  std::string_view path;  ///< Relative to the embedded folder.
  std::string_view bytes;
};

}  // namespace decant
