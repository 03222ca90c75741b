// Runs the jobs that are due: reactions, timers, schedules, and the outbox.
#pragma once

#include <memory>
#include <mutex>
#include <stop_token>

#include "turn/services.hpp"

namespace decant {

/// How many of one call's deliveries, or how many mails, may be under way at once.
inline constexpr size_t kJobsAtOnce = 8;

/// Safe to use from any thread, and beside other processes on the same database. A job that fails
/// is no error: it is tried again later, for a bounded time.
class JobRunner {
 public:
  explicit JobRunner(const Services& services);
  /// Gives the jobs under way a moment, then cancels the services' outside requests and waits.
  ~JobRunner();

  /// Gives each verb with `every` its next job, and each row the timers that the spec now asks for.
  Result<> adopt(const Spec& spec);

  /// Starts the jobs that are due, and does not wait for them. Each verb, each outside call and
  /// the mail has a lane of its own, so that one which hangs or has a backlog delays no other.
  Result<> start_due(const Edition& edition);

  /// Blocks until a job that `start_due` started has ended, or for that long.
  void rest(const std::stop_token& stop, Millis longest);

  /// For commands and tests: runs a batch of due jobs in order, blocks, and tells how many.
  Result<size_t> run_due(const Edition& edition);

 private:
  struct Lanes;

  const Services& services_;
  std::mutex one_batch_;
  std::unique_ptr<Lanes> lanes_;
};

}  // namespace decant
