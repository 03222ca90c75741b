// Asking for what is missing or unclear, and then for a confirmation.
#pragma once

#include "present/present.hpp"

namespace decant {

Poured pour_proposal(const Dialogue& dialogue, const Proposed& proposed);

/// An unclear reference is put back to the visitor, with the rest of what they said kept.
Poured pour_choice(const Dialogue& dialogue, const Ambiguous& ambiguous);

/// Offers the requests that waited behind a draft which has come to nothing.
Footnotes left_undone(const Dialogue& dialogue, const std::vector<ShapeRequest>& agenda);

}  // namespace decant
