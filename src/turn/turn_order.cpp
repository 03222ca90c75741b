#include "turn/turn_order.hpp"

namespace decant {

Task<std::shared_ptr<void>> TurnOrder::enter(std::string key) {
  if (key.empty()) {
    co_return nullptr;
  }
  const std::function<void(Resume)> join = [&](Resume resume) {
    const std::scoped_lock lock(mutex_);
    const auto [line, first] = waiting_.try_emplace(key);
    if (first) {
      resume();
    } else {
      line->second.push_back(std::move(resume));
    }
  };
  co_await until_resumed(join);
  std::shared_ptr<void> place(this, [key](TurnOrder* line) { line->leave(key); });
  co_return place;
}

void TurnOrder::leave(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  std::deque<Resume>& line = waiting_.at(key);
  if (line.empty()) {
    waiting_.erase(key);
  } else {
    line.front()();
    line.pop_front();
  }
}

}  // namespace decant
