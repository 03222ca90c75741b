#include "tui/table_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace decant::tui {
namespace {

constexpr int kRowNumberCells = 4;
constexpr int kNarrowestCell = 10;

int widest_cell(const ListTable& table, size_t column) {
  int widest =
      Line(table.columns[column].label).width() + (table.columns[column].sorted.empty() ? 0 : 2);
  for (const auto& row : table.rows) {
    widest = std::max(widest, Line(row[column].text).width());
  }
  return widest;
}

/// The widest gives way first.
std::vector<int> column_widths(const ListTable& table, int room) {
  std::vector<int> widths(table.columns.size());
  for (size_t column = 0; column < widths.size(); ++column) {
    widths[column] = widest_cell(table, column);
  }
  while (std::accumulate(widths.begin(), widths.end(), 2 * (static_cast<int>(widths.size()) - 1)) >
         room) {
    int& widest = *std::ranges::max_element(widths);
    if (widest > kNarrowestCell || widths.size() == 1) {
      --widest;
    } else {
      widths.pop_back();
    }
  }
  return widths;
}

Line aligned(Line cell, int width, bool right) {
  return right && cell.width() < width ? Line().fit(width - cell.width()).add(cell)
                                       : cell.fit(width);
}

}  // namespace

Lines table_lines(const ListTable& table, int width) {
  if (table.rows.empty() || table.columns.empty()) {
    return {};
  }
  const std::vector<int> widths = column_widths(table, std::max(width - kRowNumberCells, 1));
  Lines lines{Line().fit(kRowNumberCells)};
  for (size_t row = 0; row < table.rows.size(); ++row) {
    lines.emplace_back(fmt::format("{:2}. ", row + 1), Style::faint).fit(kRowNumberCells);
  }
  for (size_t at = 0; at < widths.size(); ++at) {
    const ListTable::Column& column = table.columns[at];
    const char* arrow = column.sorted.empty() ? "" : column.sorted == "ascending" ? " ↑" : " ↓";
    for (size_t row = 0; row < lines.size(); ++row) {
      const Line cell =
          row == 0 ? Line(column.label + arrow, Style::faint)
                   : Line(table.rows[row - 1][at].text, at == 0 ? Style::strong : Style::plain);
      lines[row].add(at == 0 ? "" : "  ").add(aligned(cell, widths[at], column.numeric));
    }
  }
  return lines;
}

Lines chart_lines(const ListTable& table, int width) {
  constexpr std::array kBarStyles{Style::accent, Style::warning, Style::good, Style::faint};
  constexpr std::array kBarGlyphs{"█", "▒", "▓", "░"};
  const int labels = std::min(widest_cell(table, 0), width / 3) + 1;
  int figures = 0;
  Line legend;
  for (size_t at = 0; at < table.series.size(); ++at) {
    figures = std::max(figures, widest_cell(table, table.series[at].column) + 1);
    legend.add(kBarGlyphs[at % 4], kBarStyles[at % 4])
        .add(" " + table.columns[table.series[at].column].label + "  ", Style::faint);
  }
  const double scale = std::max(width - labels - figures, 1) /
                       std::max(table.ticks.back().value, -table.ticks.front().value);
  Lines lines = legend.wrap(width);
  for (size_t row = 0; row < table.rows.size(); ++row) {
    for (size_t at = 0; at < table.series.size(); ++at) {
      const ListTable::Series& series = table.series[at];
      Line& line =
          lines.emplace_back(at == 0 ? table.rows[row][0].text : "").fit(labels - 1).add(" ");
      for (auto cells = std::lround(std::abs(series.values[row]) * scale); cells > 0; --cells) {
        line.add(kBarGlyphs[at % 4], kBarStyles[at % 4]);
      }
      line.add(" " + table.rows[row][series.column].text).fit(width);
    }
  }
  return lines;
}

}  // namespace decant::tui
