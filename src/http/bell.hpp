// Lets any thread wake one task.
#pragma once

#include <mutex>

#include "base/task.hpp"

namespace decant {

/// A ring is kept until it is heard, and several count as one.
class Bell {
 public:
  void ring() {
    const std::scoped_lock lock(mutex_);
    rung_ = true;
    if (waiter_) {
      std::exchange(waiter_, nullptr)();
    }
  }

  /// False if the deadline came first.
  Task<bool> wait(Deadline deadline) {
    const std::function<void(Resume)> start = [this](Resume resume) {
      const std::scoped_lock lock(mutex_);
      if (rung_) {
        resume();
      } else {
        waiter_ = std::move(resume);
      }
    };
    co_await until_resumed(start, deadline);
    const std::scoped_lock lock(mutex_);
    waiter_ = nullptr;
    co_return std::exchange(rung_, false);
  }

 private:
  std::mutex mutex_;
  bool rung_ = false;
  Resume waiter_;
};

}  // namespace decant
