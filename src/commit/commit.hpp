// The commit stage: the only one that touches the writer.
#pragma once

#include "base/task.hpp"
#include "present/present.hpp"

namespace decant {

/// Appends the turn with all that it changes, and makes it the head. Gives about how many bytes
/// that stored.
Result<size_t> append_turn(Transaction& transaction, const Dialogue& dialogue,
                           const Poured& poured);

/// Waits, with no thread, until the write is on disk or has failed.
Task<Result<>> commit(Store& store, Store::Write work);

/// A write that runs an author's rules, which must stop once `overran`, if set, is true.
using RuledWrite = std::function<Result<>(Transaction&, const std::function<bool()>& overran)>;

/// The same for such a write. It runs on the writer's thread only while it is quick. If not, it
/// runs again on a worker with its changes buffered, so that a slow rule delays nobody else.
Task<Result<>> commit_with_rules(Store& store, Workers& workers, RuledWrite work);

}  // namespace decant
