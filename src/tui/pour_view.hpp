// A reply laid out for a terminal, with everything in it that can be pressed.
#pragma once

#include <optional>
#include <vector>

#include "pour/pour.hpp"
#include "tui/lines.hpp"

namespace decant::tui {

struct Control {
  Record body;                       ///< What pressing it posts, as to `/-/utter`.
  std::optional<Form::Input> field;  ///< Set when it first asks for this field's value.
};

struct PourView {
  Lines lines;
  std::vector<Control> controls;  ///< In reading order. A run's `control` is an index here.
};

PourView view_pour(const Reply& reply, int width);

/// The verify strip: what was understood, then each part's line.
Lines view_strip(const Pour& pour, int width);

}  // namespace decant::tui
