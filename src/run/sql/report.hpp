// Running an `sql` call behind one view for each entity that its area may read.
#pragma once

#include "run/data_handle.hpp"

namespace decant {

/// An array with a record for each row, unless `out` asks for one row or one value. Inside the
/// query, money is in major units.
Result<Value> run_report(const Call& call, const Record& args, DataHandle& data);

}  // namespace decant
