// Wall-clock time, which tests can move, and deadlines, which they cannot.
#pragma once

#include <chrono>
#include <functional>

namespace decant {

using Millis = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Millis>;

/// Tells the time. May be called from any thread.
using Clock = std::function<Instant()>;

inline Instant system_time() {
  return std::chrono::floor<Millis>(std::chrono::system_clock::now());
}

class Deadline {
 public:
  using Point = std::chrono::steady_clock::time_point;

  /// A deadline that never passes.
  Deadline() = default;
  explicit Deadline(Millis budget) : at_(Point::clock::now() + budget) {}

  Point at() const { return at_; }
  bool passed() const { return Point::clock::now() >= at_; }
  Millis left() const {
    return std::max(Millis(0), std::chrono::ceil<Millis>(at_ - Point::clock::now()));
  }
  Deadline or_sooner(Deadline other) const { return other.at_ < at_ ? other : *this; }

 private:
  Point at_ = Point::max();
};

class Stopwatch {
 public:
  double ms() const {
    return std::chrono::duration<double, std::milli>(Deadline::Point::clock::now() - start_)
        .count();
  }

 private:
  Deadline::Point start_ = Deadline::Point::clock::now();
};

}  // namespace decant
