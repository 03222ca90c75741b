// "Keep the compass" names a row in order to spare it.
#pragma once

#include "resolve/choice.hpp"

namespace decant {

/// Mends what was `heard` of a message that opens by keeping one of the visitor's rows. That row is
/// never the one removed. What follows it may name another: "keep the mug, not the candle".
Result<Understanding> spare_kept_row(const Chooser& chooser, std::string_view text,
                                     Understanding heard);

}  // namespace decant
