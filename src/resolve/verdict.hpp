// From ranked readings to an outcome: a shape, a gate, a move, guesses or a refusal.
#pragma once

#include <span>
#include <string_view>

#include "interpret/ranker.hpp"
#include "resolve/understanding.hpp"

namespace decant {

/// The act head's belief in a read, at which a write is no longer taken on slight grounds.
inline constexpr float kSurelyReads = 0.9F;

/// Everything but the arguments. `ranking` is best first.
Understanding judge(const Interpretation& said, std::span<const Ranked> ranking,
                    const Situation& situation, std::span<const Mention> mentions);

/// A question of fact, or word of what the visitor has already, with no further clause, which could
/// hold a request.
bool only_inquires(const Interpretation& said);

/// Whether it has a word for speaking or writing to someone.
bool reaches_for_person(std::string_view text);

}  // namespace decant
