// The threads that run the encoder, and the bounded line in which work waits for them.
#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "base/clock.hpp"

namespace decant {

/// Safe to share between threads.
class EncoderQueue {
 public:
  /// A waiting visitor always goes before background work. A job that has started is never
  /// interrupted, so keep background jobs to a few milliseconds.
  enum class Lane { visitor, background };

  using Job = std::function<void()>;

  /// Each lane holds `capacity` waiting jobs, so background work cannot crowd visitors out.
  EncoderQueue(size_t threads, size_t capacity);

  /// Waits for the jobs that have started, and drops the rest.
  ~EncoderQueue();

  /// False, at once, when the lane is full. A job whose deadline passes while it waits is
  /// destroyed without being run. An exception from a job is logged.
  [[nodiscard]] bool submit(Lane lane, Job job, Deadline deadline = {});

  /// Jobs that have not started, in both lanes.
  size_t waiting() const;

 private:
  struct Waiting {
    Job job;
    Deadline deadline;
  };

  void work(const std::stop_token& stop);

  size_t capacity_;
  mutable std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::array<std::deque<Waiting>, 2> lanes_;
  std::vector<std::jthread> workers_;
};

}  // namespace decant
