// Whether a field takes an upload, and what is kept of it.
#pragma once

#include "rows/files.hpp"

namespace decant {

struct Admitted {
  std::string name;  ///< Without its folders, and ending as its bytes are if it is a picture.
  FileCopies copies;
};

/// It blocks. The error `invalid` is in words for the visitor; any other is for the operator.
Result<Admitted> admit_upload(const Field& field, std::string_view name, const std::string& bytes,
                              const Locale& locale);

/// By the ending of a name that was admitted. Nothing is ever HTML, SVG or a script.
std::string_view served_type(std::string_view name);

}  // namespace decant
