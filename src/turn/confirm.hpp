// Committing a confirmed write, and what follows its receipt.
#pragma once

#include "turn/state.hpp"

namespace decant {

/// The receipt, or whatever stands in its way, or the next request of the same message.
Task<Poured> make_write(TurnState& turn, const Confirmed& confirmed);

/// Looks again for a little while, if a part under a receipt waits for the write's jobs.
Task<Poured> follow_receipt(TurnState& turn, Repeated receipt);

}  // namespace decant
