// Both real models, as an application takes them.
#pragma once

#include "app/application.hpp"
#include "tests/support/model.hpp"

namespace decant {

inline Models test_models() {
  return {shared_test_encoder(), shared_test_reranker()};
}

}  // namespace decant
