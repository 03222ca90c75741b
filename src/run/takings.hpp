// What a write took from the business and what it gave back, read from its edits alone, so that it
// holds for any application.
//
// A unit is one off an int of a row that nobody owns (stock), or such a row that is added (a
// night) or otherwise changed (a slot). An order is an owned row that passes its entity's `open`.
// With no `open`, it is one that has a `claim` or a required date or time, or that took units.
#pragma once

#include <string>
#include <vector>

#include "db/connection.hpp"
#include "run/outcome.hpp"

namespace decant {

/// "entity id"
std::string row_key(const Record& row);

/// Units that came from one row that nobody owns, or went back to it.
struct Taking {
  Record row;
  const Field* count = nullptr;  ///< The int that changed, if one did.
  int64_t units = 1;             ///< Negative for what went back.
  bool added = false;            ///< The row is new.
  bool is_copy = false;          ///< A sibling row holds the same count, which changed alike.
};

struct OwnedEdit {
  Record row;
  bool added = false;
  bool is_closed = false;  ///< It fails its entity's `open`.
};

struct Takings {
  Strings removed;               ///< The keys of the rows that are gone.
  std::vector<OwnedEdit> owned;  ///< In the order in which they were first changed.
  std::vector<Taking> shared;
};

/// Call it after the edits, in their transaction.
Result<Takings> takings_of(Connection& connection, const Spec& spec,
                           const std::vector<Edit>& edits);

/// Whether the entity's rows are orders even when they take no units.
bool is_order_by_itself(const Entity& entity);

/// A row's `amount`, or else its largest sum of money, in major units.
double value_of_order(const Spec& spec, const Record& row);

}  // namespace decant
