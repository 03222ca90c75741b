// Forgetting guests whose last cookie has expired, and who so can never come back.
#pragma once

#include "db/store.hpp"

namespace decant {

/// Deletes their trails and their `disposable` rows, a few guests to a write. A guest who owns any
/// other row stays as a bare id, so that the row's timers still run as its owner. One for whom a
/// job is due is left until it has run.
Result<> expire_guests(Store& store, const Spec& spec);

}  // namespace decant
