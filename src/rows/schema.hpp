// Making the database's tables match the spec, without losing what is in them unasked.
#pragma once

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Creates what is missing, seeds each table that it creates, follows each `was`, and drops what
/// is gone and empty. A connector that is not mounted keeps its tables. If anything would be lost,
/// nothing changes, and the error `would_lose_data` lists all of it.
Result<> fit_schema(Transaction& transaction, const Spec& spec);

/// The same, whatever is lost. It gives each loss in words.
Result<Strings> force_schema(Transaction& transaction, const Spec& spec);

}  // namespace decant
