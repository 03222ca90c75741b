// A reply laid out for a terminal, with everything in it that can be pressed.
#pragma once

#include "tui/part_view.hpp"

namespace decant::tui {

struct PourView {
  Lines lines;
  std::vector<Control> controls;  ///< In reading order. A run's `control` is an index here.
};

PourView view_pour(const Reply& reply, int width);

/// The verify strip: what was understood, then each part's line.
Lines view_strip(const Pour& pour, int width);

}  // namespace decant::tui
