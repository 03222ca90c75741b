// What deleting rows means for the rows that refer to them, as each reference's `onDelete` says.
#pragma once

#include "rows/change_record.hpp"
#include "rows/rows.hpp"

namespace decant {

struct RowKey {
  const Entity* entity = nullptr;
  std::string id;
};

/// That field of that row holds the id `target`.
struct HeldReference {
  RowKey row;
  const Field* field = nullptr;
  std::string target;
};

Result<std::vector<HeldReference>> references_to(Connection& connection, const Spec& spec,
                                                 const RowKey& row);

/// Makes the row refer to `replacement` in place of its target, or with null to nothing.
Result<> redirect_reference(Transaction& transaction, const Spec& spec, const HeldReference& held,
                            const Value& replacement, const Signature& signature = {});

struct Deletion {
  std::vector<RowKey> rows;            ///< Those asked for, and then those that cascade.
  std::vector<HeldReference> cleared;  ///< In rows that stay.
};

/// Looks at every visitor's rows, hidden or not, and changes nothing. The error `refused` says
/// what still refers to a row, in words fit for a visitor.
Result<Deletion> plan_deletion(Connection& connection, const Spec& spec, const Entity& entity,
                               const Strings& ids);

}  // namespace decant
