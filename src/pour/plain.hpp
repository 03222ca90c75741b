// A reply as plain text, for a terminal.
#pragma once

#include "pour/pour.hpp"

namespace decant {

/// The heading, each part and the chips, a line at a time and with no control characters.
Strings plain_lines(const Pour& pour);

/// The rows that a part shows, in order.
std::vector<Item> items_in(const Part& part);

/// Everything that can be pressed, in the order in which it shows.
std::vector<Chip> chips_in(const Pour& pour);

}  // namespace decant
