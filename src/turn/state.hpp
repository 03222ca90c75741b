// One request under way, and the three things that it waits for: a worker, a service, the writer.
#pragma once

#include "commit/commit.hpp"
#include "run/http/fetches.hpp"
#include "run/run.hpp"
#include "turn/engine.hpp"

namespace decant {

/// Thrown when the store fails, which no stage of a turn can mend. The engine catches it.
struct StoreFailure {
  Error error;
};

struct TurnState {
  TurnState(const Services& lasting, Edition version, Caller sender);

  const Services& services;
  Edition edition;
  Caller caller;  ///< With the cookie to hold from now on.
  Dialogue dialogue;
  Fetches fetches;
  Progress progress;
  bool newcomer = false;  ///< They have no row yet: their first commit makes it.
  size_t stored = 0;      ///< About how many bytes have been committed.

  /// What each run of this request has in common.
  Run base_run() const;
};

/// Runs `work` on a worker, as one function on one snapshot. If it wanted `http` reads, it runs
/// again as each arrives.
Task<> on_snapshot(TurnState& turn, std::function<Result<>(Pass&)> work);

/// The same, for work that ends in the run stage.
Task<Answers> answers_of(TurnState& turn, std::function<Result<Answers>(Pass&)> work);

/// Commits `work`, after making a newcomer's row.
Task<> on_writer(TurnState& turn, Store::Write work);

/// Sends a reply that is not whole yet to a visitor who is watching it arrive.
void show_progress(const TurnState& turn, Reply reply);

}  // namespace decant
