// Running a shape's plan inside its area's data boundary.
#pragma once

#include <memory>
#include <string>

#include "base/task.hpp"
#include "calls/outcome.hpp"
#include "search/catalogue.hpp"
#include "store/store.hpp"
#include "store/warrant.hpp"

namespace decant {

/// Safe to use from any thread.
class Plans {
 public:
  Plans(Store& store, Catalogue& catalogue, Workers& workers);

  /// Runs the steps that are not deferred, which for a read is all of them. Independent steps run
  /// side by side, and past the deadline the answer is the error `late`.
  Task<Outcome> read(Run run);

  /// Runs those steps again inside a write's transaction. What they fetched from outside is taken
  /// from `earlier`, the steps of a `read`, so that no transaction waits on a network.
  Outcome reread(const Run& run, const Record& earlier, Transaction& transaction);

  /// Goes on from `reread` with the deferred steps. On failure the caller must roll back.
  Outcome write(const Run& run, Outcome reads, Transaction& transaction, const Warrant& warrant);
};

}  // namespace decant
