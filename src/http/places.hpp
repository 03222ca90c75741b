// A fixed number of places, such as connections, that addresses share fairly.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

namespace decant {

/// One address may hold them all while nobody else wants one. When none is free, a newcomer takes
/// the oldest place of the address that holds most, if that is at least two more than their own.
/// Safe to use from any thread. It must outlive what it gives out.
class Places {
 public:
  explicit Places(size_t most) : most_(most) {}

  /// Null if there is no room. The place is held until the pointer is let go, or until `evict` is
  /// called, on any thread, to say that another has it.
  [[nodiscard]] std::shared_ptr<void> take(const std::string& address, std::function<void()> evict);

 private:
  struct Place;

  void remove(Place& place);

  size_t most_;
  std::mutex mutex_;
  size_t taken_ = 0;
  std::map<std::string, std::list<Place*>> by_address_;  ///< The oldest first.
  std::set<std::pair<size_t, std::string>> by_count_;
};

}  // namespace decant
