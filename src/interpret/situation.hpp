// Where a visitor stands when they speak.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "rows/rows.hpp"
#include "spec/spec.hpp"

namespace decant {

/// The rows that one part shows, in order.
struct Listed {
  std::string part;    ///< Its shape, whose name, label and triggers can point at it. May be empty.
  std::string entity;  ///< Empty when only the ids are known.
  Strings ids;
};

struct Situation {
  std::string persona;
  std::string area;  ///< Empty on a first turn.
  /// The lead first. If that is a single row, it is what "it" means, and the last list that the
  /// visitor saw comes second, for "the third one".
  std::vector<Listed> screen;
  std::string last_shape;  ///< The question on screen, which "cheaper" or "in blue" refines.
  Record last_args;
  Viewer viewer;
  Instant now;
  std::optional<ScopeMode> scope;  ///< Overrides the spec's.
};

}  // namespace decant
