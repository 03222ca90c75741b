// Leave to write.
#pragma once

namespace decant {

/// Running a plan's writes takes one of these, and only spending a confirmation, or ending one of
/// the jobs that the spec declares, makes one.
class Warrant {
  friend class Jobs;
  friend class Tokens;
  Warrant() {}  // Not defaulted, so that no braces can make one.
};

}  // namespace decant
