// The reference's answers, which `bench/encoder/run fixtures` and `model/tune` write.
#pragma once

#include "base/json.hpp"
#include "base/text.hpp"
#include "tests/support/scratch.hpp"

namespace decant {

inline Array reference_lines(const Path& name) {
  const std::string text =
      must(read_text(Path(DECANT_SOURCE_DIR) / "tests/encoder/reference" / name));
  return must(parse_json("[" + join(split(trim(text), '\n'), ",") + "]")).array();
}

}  // namespace decant
