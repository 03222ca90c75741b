// Dates and decimals in figures, which languages order and mark differently.
#pragma once

#include <vector>

#include "base/locale.hpp"
#include "language/phrasebook/tokens.hpp"

namespace decant {

/// Rewrites the figures that were typed in one locale's way as another would have them.
void convert_figures(std::vector<TypedWord>& tokens, const Locale& typed_in, const Locale& read_in);

}  // namespace decant
