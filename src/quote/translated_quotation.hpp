// A quotation, from the translation of what it was found in.
#pragma once

#include "quote/quotation.hpp"

namespace decant {

/// `quotation` is of the spec as it was written, and the result points into `spec`.
Quotation translated(const Quotation& quotation, const Spec& spec);

}  // namespace decant
