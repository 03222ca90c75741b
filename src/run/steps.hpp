// Running a shape's steps inside its area's data boundary.
#pragma once

#include "db/warrant.hpp"
#include "run/outcome.hpp"

namespace decant {

/// Runs the steps that are not deferred, which for a read is all of them. Past the deadline the
/// answer is the error `late`. It never waits on a network: see `awaits_fetch`.
Outcome read_steps(const Run& run, Connection& connection);

/// Whether it must run again once `Run::outside` holds the `http` reads that it wanted.
bool awaits_fetch(const Outcome& outcome);

/// Goes on from `read_steps` with the deferred steps, and queues the verbs that react. On failure
/// the caller must roll back.
Outcome write_steps(const Run& run, Outcome reads, Transaction& transaction,
                    const Warrant& warrant);

}  // namespace decant
