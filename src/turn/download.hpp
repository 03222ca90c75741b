// Every page of a table or a chart, as CSV.
#pragma once

#include "run/run.hpp"

namespace decant {

/// From one snapshot, under the shape's guard. A managed table's has every field that it may show,
/// as an import reads them back. The errors for the visitor are `not_found`, `invalid` and
/// `too_many_rows`.
Result<std::string> download_table(Pass& pass, const std::string& name, const Record& args);

}  // namespace decant
