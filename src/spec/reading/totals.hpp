// An entity's `totals`, and that each path in them leads to a field of the right type.
#pragma once

#include "spec/document.hpp"
#include "spec/spec.hpp"

namespace decant {

/// `node` is the entity's. Every entity's fields must have been read.
std::vector<TotalsSource> read_totals(const Node& node, const Entity& entity, const Spec& spec);

/// Once every entity's totals have been read.
void check_totals_are_flat(const Node& node, const Entity& entity, const Spec& spec);

}  // namespace decant
