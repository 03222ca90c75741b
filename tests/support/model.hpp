// The real model, loaded once for a test program. `decant model` fetches it.
#pragma once

#include <memory>

#include "encoder/encoder.hpp"
#include "encoder/hub.hpp"
#include "tests/support/scratch.hpp"

namespace decant {

inline Path test_model_dir() {
  const std::string chosen = environment("DECANT_MODEL");
  return chosen.empty() ? pinned_snapshot() : Path(chosen);
}

inline const std::shared_ptr<const Encoder>& shared_test_encoder() {
  static const auto encoder = must(Encoder::load(test_model_dir()));
  return encoder;
}

inline const Encoder& test_encoder() {
  return *shared_test_encoder();
}

}  // namespace decant
