// One row's part in a managed write, and the checks that every such change must pass.
#pragma once

#include "run/data_handle.hpp"

namespace decant {

struct RowChange {
  const Entity* entity = nullptr;
  std::string action;  ///< "add", "edit" or "remove".
  std::string id;      ///< Empty for a new row that is to be given one.
  Record values;       ///< A new row's, or those that change.
  Record was;          ///< The whole row. Empty for a new one.

  /// The row as it would be.
  Record after() const;
  /// As `manage.save` takes it.
  Value encoded() const;
};

/// Has the author's rule refuse or amend it, if there is a rule, and checks each state.
Result<> apply_rules(DataHandle& data, RowChange& change, Array& options);
/// Refuses a key that another row has, at the field that has it.
Result<> check_keys(DataHandle& data, const RowChange& change);
/// Refuses a row that would no longer be the visitor's, under the entity's `only`.
Result<> check_holder(DataHandle& data, const RowChange& change);

/// A confirmation shows only so much. Its token is bound to `everything` through this.
void bind_figures(Array& figures, const Value& everything);

}  // namespace decant
