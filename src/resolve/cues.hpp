// Plain words that settle the shape, whatever the ranker made of the rest: an order's verb, going
// on from the last write, and naming one row.
#pragma once

#include <span>

#include "interpret/ranker.hpp"
#include "resolve/choice.hpp"
#include "resolve/reading.hpp"

namespace decant {

/// The shape to take in place of what was `heard`. Null if that should stand.
Result<const Shape*> follow_cues(const Interpretation& said, const Reading& reading,
                                 std::span<const Ranked> ranking, const Understanding& heard,
                                 const Situation& situation);

/// "It is paid and shipped": the other writes that the words name for the request's row, in order.
Result<> add_writes_named(const Chooser& chooser, const Interpretation& said, Understanding& heard);

}  // namespace decant
