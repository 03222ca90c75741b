// The rows on screen, as rows of the entity that an argument wants.
#pragma once

#include "resolve/findings.hpp"

namespace decant {

/// One part's rows, in order.
struct Shown {
  std::string part;
  Strings ids;
  bool direct = true;  ///< False if they only refer to those shown, or those shown refer to them.
};

/// The parts that hold such rows, the lead first. A cart's lines count as its products, and a
/// product as the viewer's lines of it, which are among `own`.
Result<std::vector<Shown>> shown_as(const Sources& sources, const Entity& entity, Reach reach,
                                    const std::vector<Record>& own);

/// The row last spoken of, or the viewer's own rows that refer to it: the cart's line for the
/// product that was just added.
Result<Strings> rows_in_focus(const Sources& sources, const Entity& entity, Reach reach);

Strings ids_of(const std::vector<Record>& rows);

/// The field that is shown as a row's amount, or else its first sum of money. May be null.
const Field* price_field(const Entity& entity);

/// The different prices of the lead's rows, lowest first.
Result<std::vector<Money>> prices_on_screen(const Sources& sources);

}  // namespace decant
