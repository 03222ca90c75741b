// The four ways in which the visitor's area bears on a choice among scored candidates.
#pragma once

#include <string_view>
#include <vector>

#include "interpret/head.hpp"

namespace decant {

inline constexpr ScopeMode kDefaultScope = ScopeMode::area;

struct Ranked {
  const Shape* shape = nullptr;  ///< Null for `unsupported`.
  Score score;                   ///< With whatever the scope adds to its vote.
  float probability = 0;
  bool expected = false;  ///< The current area holds it, or offers it.
};

/// Every candidate, the best first. `area` is empty on a first turn.
std::vector<Ranked> rank_in_scope(const Spec& spec, const std::vector<Candidate>& candidates,
                                  const Scores& scores, ScopeMode mode, std::string_view area,
                                  std::string_view persona);

}  // namespace decant
