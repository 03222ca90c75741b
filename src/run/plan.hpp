// Running a shape's plan inside its area's data boundary.
#pragma once

#include "base/task.hpp"
#include "db/store.hpp"
#include "db/warrant.hpp"
#include "net/http_client.hpp"
#include "run/outcome.hpp"

namespace decant {

/// Runs the steps that are not deferred, which for a read is all of them. Independent steps run
/// side by side, and past the deadline the answer is the error `late`.
Task<Outcome> read_plan(Run run, Store& store, Workers& workers, HttpClient& http);

/// Whether the plan, or a shape that it names, makes an `http` read.
bool reads_outside(const Spec& spec, const Shape& shape);

/// Runs those steps again, one after another, as a write does inside its transaction. It never
/// waits on a network: an `http` read that is not among `run.outside` fails.
Outcome reread_plan(const Run& run, Connection& connection);

/// Goes on from `reread_plan` with the deferred steps, and queues the verbs that react. On failure
/// the caller must roll back.
Outcome write_plan(const Run& run, Outcome reads, Transaction& transaction, const Warrant& warrant);

}  // namespace decant
