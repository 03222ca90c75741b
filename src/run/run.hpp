// The run stage: a plan's reads and rules, on one snapshot. Nothing here writes.
#pragma once

#include "run/answers.hpp"

namespace decant {

class Cache;

/// What one pass over one snapshot works with. It ends early, and is made again, if it `wanted`
/// an `http` read.
struct Pass {
  Dialogue& dialogue;
  Connection& connection;
  Run base;  ///< What every run has in common, whoever the visitor is.
  Cache* cache = nullptr;
  ReadSet read;    ///< All that the answers so far depend on.
  Strings wanted;  ///< The `http` reads that they await.
  /// Told each time that the answers grow, if somebody is watching them arrive.
  std::function<void(const Answers&)> progress;

  /// A run of the shape for this visitor, with the spec's deadline.
  Run run_of(const Shape& shape, Record args) const;
  Filler filler(const Shape& shape) const;
  /// Runs the steps that only read, and notes what they wanted.
  Outcome read_steps(const Run& run);
};

/// An error is the store's, but for `unknown_turn`.
Result<Answers> run(Pass& pass, const Plan& plan);

/// The form for what `filling` lacks, or the confirmation. `earlier` is the draft's answers before
/// this turn.
Result<Answers> run_proposal(Pass& pass, const Shape& shape, Filling filling,
                             const Record& earlier);

/// Notes in `filling` a rule's refusal of one field. False for any other outcome.
bool note_refusal(const Shape& shape, const Outcome& outcome, const Record& earlier,
                  Filling& filling);

}  // namespace decant
