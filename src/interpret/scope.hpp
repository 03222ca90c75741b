// The four ways in which the visitor's area bears on a choice among readings.
#pragma once

#include <string_view>
#include <vector>

#include "interpret/situation.hpp"

namespace decant {

struct Ranked;

inline constexpr ScopeMode kDefaultScope = ScopeMode::area;

/// Whether the area holds the shape, or offers it as a next step.
bool is_expected(const Spec& spec, const Shape& shape, std::string_view area);

/// For the scope `area`: the fewer shapes are expected, the likelier each is, and the larger this
/// is. Zero in another scope, and on a first turn.
float staying_odds(const Spec& spec, const Situation& situation, std::string_view persona);

/// For `twice` and `settle`: gives the shapes of one area the probability of all the others.
void confine_to_scope(std::vector<Ranked>& readings, const Spec& spec, const Situation& situation);

}  // namespace decant
