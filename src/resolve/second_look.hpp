// Where the ranker is in doubt, or its choice has no use for what was said, the arguments decide:
// the shape that finds its rows and leaves no value over.
#pragma once

#include "interpret/ranker.hpp"
#include "resolve/reading.hpp"

namespace decant {

/// The request to take in place of what was `heard`. Nothing if that should stand.
Result<std::optional<ShapeRequest>> look_again(const Interpretation& said, const Reading& reading,
                                               std::span<const Ranked> ranking,
                                               const Understanding& heard,
                                               const Situation& situation);

}  // namespace decant
