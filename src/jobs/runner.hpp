// Runs the jobs that are due: reactions, timers, schedules, and the outbox.
#pragma once

#include <mutex>

#include "turn/services.hpp"

namespace decant {

/// Safe to use from any thread, and beside other processes on the same database. Its methods block.
class JobRunner {
 public:
  explicit JobRunner(const Services& services) : services_(services) {}

  /// Gives each verb with `every` its next job, and each row the timers that the spec now asks for.
  Result<> adopt(const Spec& spec);

  /// Runs a batch of due jobs, and tells how many. A job that fails is no error: it is tried again
  /// later, for a bounded time.
  Result<size_t> run_due(const Snapshot& snapshot);

 private:
  const Services& services_;
  std::mutex one_batch_;
};

}  // namespace decant
