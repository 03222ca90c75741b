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

/// What pressing a row on screen would do, for a row that a call computed and no entity holds.
struct RowAction {
  std::string label;  ///< The words that the row shows: its title and subtitle.
  std::string shape;
  Record args;
};

/// The name in `Situation::focus` of the row that a managed shape was about.
inline std::string managed_focus(const std::string& entity) {
  return "id of " + entity;
}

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
  /// The values last spoken of, by argument name, the latest last. They outlast a side question.
  Record focus;
  std::vector<RowAction> actions;  ///< The first action of each computed row, in the order shown.
  std::string draft_shape;         ///< The form or confirmation that is open, if any...
  Record draft_args;               ///< ...and its answers so far, which "one more" starts from.
  std::string last_write;  ///< Confirmed in the turn before, which "and a green one" repeats.
  std::string taught;      ///< What the owner has said that these very words mean, if anything.
  std::string language;    ///< Of the sentence before, or else of the page. Empty: the first.
  Millis time_left = std::chrono::hours(1);  ///< Of the budget, for the reranker.
};

}  // namespace decant
