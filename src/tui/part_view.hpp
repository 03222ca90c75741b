// The inside of one part, laid out for a terminal.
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

/// Each adds what can be pressed in its lines to `controls`.
Lines view_part(const Part& part, int width, std::vector<Control>& controls);
Lines view_chips(const std::vector<Chip>& chips, int width, std::vector<Control>& controls);

/// Leaves out the empty pieces.
std::string with_dots(Strings pieces);

}  // namespace decant::tui
