// The threads that run the encoder, and the bounded line in which work waits for them.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "base/clock.hpp"

namespace decant {

/// Whose job it is, and how much text it reads.
struct EncoderDemand {
  std::string client;
  size_t bytes = 0;
};

/// Safe to share between threads. Clients share the threads by cost: the next job is that of the
/// waiting client who has had the least text read.
class EncoderQueue {
 public:
  /// A waiting visitor always goes before background work. A job that has started is never
  /// interrupted, so keep background jobs to a few milliseconds.
  enum class Lane { visitor, background };

  using Job = std::function<void()>;

  /// Each lane holds `capacity` waiting jobs, so background work cannot crowd visitors out. Past
  /// that there is as much room again, for clients who have no job waiting.
  EncoderQueue(size_t threads, size_t capacity);

  /// Waits for the jobs that have started, and drops the rest.
  ~EncoderQueue();

  /// False, at once, when there is no room. A job whose deadline passes while it waits is
  /// destroyed without being run. An exception from a job is logged.
  [[nodiscard]] bool submit(Lane lane, Job job, Deadline deadline = {},
                            const EncoderDemand& demand = {});

  /// Jobs that have not started, in both lanes.
  size_t waiting() const;

 private:
  struct Waiting {
    Job job;
    Deadline deadline;
    size_t cost = 0;
  };

  /// One client's jobs. A short one may overtake a long one, since many visitors can share an
  /// address.
  struct Account {
    std::multimap<Deadline::Point, Waiting> jobs;
    uint64_t served = 0;  ///< The cost of the jobs started, counted on from `level_`.
  };

  std::vector<Waiting> take_expired();
  Waiting take_next();
  void work(const std::stop_token& stop);

  size_t capacity_;
  mutable std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::map<std::string, Account> accounts_;
  size_t visitors_waiting_ = 0;
  uint64_t level_ = 0;  ///< What the client whose job started last had been served before it.
  std::deque<Waiting> background_;
  std::vector<std::jthread> workers_;
};

}  // namespace decant
