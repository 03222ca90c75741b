// Work that must happen later and must not be lost: verbs to run, and the outbox.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/connection.hpp"
#include "db/warrant.hpp"

namespace decant {

struct Job {
  enum class Kind { verb, timer, schedule, http, mail };

  std::string id;  ///< For an outside write, also its idempotency key.
  Kind kind = Kind::verb;
  std::string name;  ///< The verb or the call.
  Record payload;
  std::string visitor;  ///< For whom it runs. Empty for the owner's own.
  Instant planned;      ///< When it was first due.
  int64_t attempts = 0;
};

/// A job that has ended is kept for a while, so that the same one is not added again. The methods
/// that write need the connection to be a Transaction. Those that take a job act only if it still
/// stands as it was read.
class Jobs {
 public:
  explicit Jobs(Connection& connection) : connection_(connection) {}

  /// False, and nothing changes, if its id is known.
  Result<bool> add(const Job& job);
  /// Adds it, or moves the one with its id. One that has this time already stays as it is.
  Result<> plan(const Job& job);
  Result<> remove(std::string_view id);

  Result<std::optional<Job>> find(std::string_view id);
  /// The longest due first, leaving out those with one of these names.
  Result<std::vector<Job>> due(Instant now, int64_t most, const Strings& except = {});

  /// Counts an attempt, and hides the job until `until` in case this process dies. False if
  /// another has taken it.
  Result<bool> claim(Job& job, Instant until);
  /// Succeeds once for a job. Otherwise the error is `stale_job`.
  Result<Warrant> end(const Job& job);
  /// Records what went wrong, and tries again at `retry` or else never.
  Result<> fail(const Job& job, std::string_view trouble, std::optional<Instant> retry);

  /// Those whose last attempt failed, as records for a list.
  Result<Array> troubled(int64_t most);
  /// The same for mail alone, with its recipient and subject.
  Result<Array> failed_mail(int64_t most);
  /// Makes that failed mail due now, or all of it if `id` is empty. Tells how many.
  Result<int64_t> resend_mail(std::string_view id, Instant now);
  Result<> forget_ended(Instant before);

 private:
  Connection& connection_;
};

}  // namespace decant
