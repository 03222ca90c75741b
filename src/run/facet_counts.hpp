// The values that a search's facets could take, each with how many rows it would leave.
#pragma once

#include "run/outcome.hpp"
#include "run/run.hpp"
#include "search/catalogue.hpp"

namespace decant {

/// For each of the shape's arguments that is a facet of that entity, its `{value, label}` options.
/// `found` is what the search gave. A facet's own choice does not narrow its counts.
Result<Record> facet_options(const Run& run, Connection& connection, const Entity& entity,
                             const Viewer& viewer, std::string_view text, const Query& query,
                             const Found& found);

}  // namespace decant
