// A body of the type multipart/form-data (RFC 7578).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace decant {

inline constexpr std::string_view kMultipartType = "multipart/form-data";

struct FormPart {
  std::string name;
  std::optional<std::string> file_name;  ///< Set for a file control, even one that is left empty.
  std::string_view bytes;                ///< Into the body.
};

/// `content_type` is the whole header. The errors are `bad_request`, and `too_large` past `most`
/// parts.
Result<std::vector<FormPart>> read_multipart(std::string_view content_type, std::string_view body,
                                             size_t most);

}  // namespace decant
