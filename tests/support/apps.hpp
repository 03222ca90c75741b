// Specs for tests: the shop as it ships, or one written on the spot.
#pragma once

#include <memory>

#include "spec/load.hpp"
#include "tests/support/scratch.hpp"

namespace decant {

inline Path shop_folder() {
  return Path(DECANT_SOURCE_DIR) / "archetypes/shop";
}

inline std::shared_ptr<const Spec> must_load(const Path& folder) {
  auto spec = load_spec(folder);
  if (!spec) {
    throw std::runtime_error(describe(spec.error(), folder));
  }
  return *spec;
}

/// Writes a spec of these members, which follow its version and its business.
inline void write_spec(const Scratch& folder, const std::string& members) {
  folder.write("spec.json", R"({"decant": 1, "business": {"name": "Test"}, )" + members + "}");
}

}  // namespace decant
