// From ranked readings to an outcome: a shape, a gate, a move, guesses or a refusal.
#pragma once

#include <span>
#include <string_view>

#include "interpret/ranker.hpp"
#include "resolve/understanding.hpp"

namespace decant {

/// Everything but the arguments. `ranking` is best first.
Understanding judge(const Interpretation& said, std::span<const Ranked> ranking,
                    const Situation& situation, std::span<const Mention> mentions);

/// A question of fact, or word of what the visitor has already, with no further clause, which could
/// hold a request.
bool only_inquires(const Interpretation& said);

}  // namespace decant
