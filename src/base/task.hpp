// Coroutines, and the few ways in which they wait. Every Task runs on a strand or on a context
// with one thread, and resumes there, so the tasks of one turn share state without locks.
// This header is heavy: include it only where a coroutine is declared.
#pragma once

#include <boost/asio/awaitable.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "base/clock.hpp"

namespace decant {

template <class T = void>
using Task = boost::asio::awaitable<T>;

/// Wakes the task that waits for it. Call it once, from any thread.
using Resume = std::function<void()>;

/// Calls `start`, and waits until the Resume that it was given is called.
Task<> until_resumed(std::function<void(Resume)> start);

/// The same, but false if the deadline comes first. The work goes on then, so it must own
/// whatever it touches.
Task<bool> until_resumed(std::function<void(Resume)> start, Deadline deadline);

/// Runs the tasks side by side and waits for all; then rethrows the first exception, if any.
Task<> all_of(std::vector<Task<>> tasks);

/// Runs a task on the calling thread, for commands and tests.
void block_on(Task<> task);

template <class T>
T block_on(Task<T> task) {
  std::optional<T> result;
  const auto keep = [&]() -> Task<> { result.emplace(co_await std::move(task)); };
  block_on(keep());
  return *std::move(result);
}

/// Threads for work that blocks: Lua and database reads. Destruction waits for what is queued.
class Workers {
 public:
  explicit Workers(size_t threads);
  ~Workers();

  /// An exception in `work` is rethrown in the waiting task.
  Task<> run(std::function<void()> work);

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace decant
