// Remembers a pure function's answers for the texts that come often.
#pragma once

#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

namespace decant {

/// Safe to use from any thread. It holds at most twice `room` answers.
template <class T>
class Memo {
 public:
  explicit Memo(size_t room) : room_(room) {}

  /// `make` runs with no lock held, so two threads may both make the same answer.
  template <class Make>
  T of(const std::string& text, const Make& make) {
    std::unique_lock lock(mutex_);
    if (const auto known = recent_.find(text); known != recent_.end()) {
      return known->second;
    }
    auto older = older_.extract(text);
    lock.unlock();
    T answer = older ? std::move(older.mapped()) : make();
    lock.lock();
    if (recent_.size() >= room_) {
      older_ = std::exchange(recent_, {});
    }
    recent_.emplace(text, answer);
    return answer;
  }

 private:
  size_t room_;
  std::mutex mutex_;
  std::unordered_map<std::string, T> recent_;
  std::unordered_map<std::string, T> older_;
};

}  // namespace decant
