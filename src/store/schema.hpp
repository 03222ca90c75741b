// Making the database's tables match the spec, without ever losing what is in them.
#pragma once

#include "spec/spec.hpp"
#include "store/connection.hpp"

namespace decant {

/// The layout of Decant's own tables. The database records it, and a higher one is refused.
inline constexpr int64_t kFormatVersion = 1;

/// Creates what is missing, and seeds each table that it creates. A field or entity that the spec
/// has dropped keeps its data. One whose stored values would change their meaning is refused.
Result<> fit_schema(Transaction& transaction, const Spec& spec);

}  // namespace decant
