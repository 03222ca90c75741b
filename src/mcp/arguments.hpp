// A client's words for rows and facets, as the values that the application has.
#pragma once

#include "turn/engine.hpp"

namespace decant {

/// "M" becomes "Medium", and "USA" that country's row. An id or an exact name is left as it is, and
/// so are words that name nothing, which the turn then refuses.
Task<Result<Record>> with_known_values(Engine& engine, Edition edition, std::string cookie,
                                       const Shape& shape, Record arguments);

}  // namespace decant
