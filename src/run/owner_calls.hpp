// The built-in calls behind the owner's page.
#pragma once

#include "run/data_handle.hpp"

namespace decant {

using OwnerReport = Result<Value> (*)(DataHandle& data, const Record& with);
/// Null if the name is none of theirs. The caller has checked for `across`.
OwnerReport owner_report(std::string_view name);

/// `trail.teach {sentence, meaning}` and `trail.unteach {sentence}`.
Result<> change_lesson(DataHandle& data, Transaction& transaction, bool teaches,
                       const Record& with);

}  // namespace decant
