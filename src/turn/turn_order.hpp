// Keeps each visitor's turns in the order in which they arrived.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "base/task.hpp"

namespace decant {

/// Safe to use from any thread.
class TurnOrder {
 public:
  /// Waits for those ahead under the same key. The next goes when the result is dropped.
  Task<std::shared_ptr<void>> enter(std::string key);

 private:
  void leave(const std::string& key);

  std::mutex mutex_;
  std::unordered_map<std::string, std::deque<Resume>> waiting_;
};

}  // namespace decant
