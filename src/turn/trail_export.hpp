// A visitor's own copy of their conversation.
#pragma once

#include "trail/visitors.hpp"

namespace decant {

/// Writes `{head, remembered, turns, unmet}` a piece at a time, so that its memory does not grow
/// with the trail. The turns are those of every branch, oldest first.
class TrailExport {
 public:
  /// Empty at the end.
  Result<std::string> next(Connection& connection, const Visitor& visitor);

 private:
  enum class Section { opening, turns, unmet, ended };

  Result<Array> next_entries(Connection& connection, const Visitor& visitor);

  Section section_ = Section::opening;
  int64_t place_ = 0;  ///< How far into the section it has come.
};

}  // namespace decant
