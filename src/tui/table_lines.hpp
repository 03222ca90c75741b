// A table or a chart, drawn in a terminal's cells.
#pragma once

#include "pour/pour.hpp"
#include "tui/lines.hpp"

namespace decant::tui {

/// The headings, and then one line for each row. Columns for which there is no room are left out.
Lines table_lines(const ListTable& table, int width);

/// A bar for each row and series, with its figure.
Lines chart_lines(const ListTable& table, int width);

}  // namespace decant::tui
