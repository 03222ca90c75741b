// Leave to write.
#pragma once

namespace decant {

/// Running a plan's writes takes one of these, and only spending a confirmation makes one.
class Warrant {
  friend class Tokens;
  Warrant() {}  // Not defaulted, so that no braces can make one.
};

}  // namespace decant
