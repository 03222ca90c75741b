#include "base/file_address.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace decant {

std::string file_address(std::string_view id, std::string_view name) {
  return fmt::format("{}{}/{}", kFilesPath, id, percent_encode(name));
}

std::string upload_id(std::string_view address) {
  if (!address.starts_with(kFilesPath)) {
    return {};
  }
  address.remove_prefix(kFilesPath.size());
  return std::string(address.substr(0, address.find('/')));
}

std::string file_name_in(std::string_view address) {
  const std::string_view path = address.substr(0, address.find('?'));
  std::string name = percent_decode(path.substr(path.rfind('/') + 1));
  return name.empty() || !valid_utf8(name) ? std::string(address) : name;
}

bool names_picture(std::string_view address) {
  const std::string name = lower(file_name_in(address));
  return std::ranges::any_of(std::array{".jpg", ".jpeg", ".png", ".webp", ".gif"},
                             [&](const char* ending) { return name.ends_with(ending); });
}

}  // namespace decant
