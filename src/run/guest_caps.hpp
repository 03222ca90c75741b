// The caps on what visitors who have proved no email may hold: see run/takings.hpp for what counts.
#pragma once

#include <vector>

#include "db/connection.hpp"
#include "run/outcome.hpp"

namespace decant {

/// Brings the holdings up to date with a write that was just made, by anyone. If it takes a guest
/// past a cap the caller must roll it back: the error is `unverified` where signing in would help,
/// and else `refused`. Both are in words for the visitor.
Result<> enforce_guest_caps(Transaction& transaction, const Run& run,
                            const std::vector<Edit>& edits);

}  // namespace decant
