// Making an application from a Rasa 2 or 3 project.
#pragma once

#include "base/files.hpp"
#include "base/value.hpp"

namespace decant::rasa {

/// Where the application keeps the report.
inline constexpr std::string_view kReportFile = "RASA.md";

/// Gives the report: the areas, and what was not carried over. `business` replaces members of the
/// spec's own. The application is known to load, and a failure leaves nothing behind.
Result<std::string> convert(const Path& project, const Path& folder, const Record& business);

}  // namespace decant::rasa
