// Spending a confirmation: the only road to a visitor's write.
#pragma once

#include "present/present.hpp"

namespace decant {

/// Each way in which it can end. Only `Written` changed anything.
struct Written {
  Poured receipt;  ///< In the trail already.
  size_t stored = 0;
};
/// The token, the visitor or the figures are no longer as they were checked.
struct Overtaken {};
struct Refused {
  Filling filling;
  Outcome outcome;
};
using Redemption = std::variant<Overtaken, Written, Refused>;

/// Who presses the button. They are identified again inside the transaction.
struct Redeemer {
  Dialogue dialogue;
  Run base;
  const Strings& staff;
  std::string_view cookie;
};

/// The guard, the checks, the token, the writes and the turn, all or nothing. The checks run again
/// only if something that they read has changed.
Result<Redemption> redeem(Transaction& transaction, Redeemer redeemer, const Confirmed& confirmed);

}  // namespace decant
