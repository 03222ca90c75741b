// Where each bar, line and label of a chart stands.
#include <fmt/core.h>

#include "base/text.hpp"
#include "html/views.hpp"
#include "language/messages.hpp"

namespace decant {
namespace {

constexpr size_t kMostChartLabels = 8;
constexpr size_t kLongestChartLabel = 14;
/// The style sheet has a colour for each.
constexpr size_t kChartColours = 4;
/// Of the room for one row, the share that its bars fill.
constexpr double kBarsShare = 0.72;

std::string percentage(double share) {
  return fmt::format("{:.2f}%", 100 * share);
}

std::string described(const Locale& locale, const ListTable& table) {
  Strings names;
  for (const ListTable::Series& series : table.series) {
    names.push_back(table.columns[series.column].label);
  }
  const ListTable::Series& first = table.series[0];
  const auto& highest = table.rows[std::ranges::max_element(first.values) - first.values.begin()];
  return message(locale, "table.described",
                 {{"series", join(names, ", ")},
                  {"label", table.columns[0].label},
                  {"value", highest[first.column].text},
                  {"name", highest[0].text}});
}

}  // namespace

Record chart_view(const Locale& locale, const ListTable& table) {
  const double top = table.ticks.back().value;
  const auto depth = [&](double value) {
    return (top - value) / (top - table.ticks.front().value);
  };
  const double room = 1 / static_cast<double>(table.rows.size());
  const double width = room * kBarsShare / static_cast<double>(table.series.size());
  const size_t step = (table.rows.size() + kMostChartLabels - 1) / kMostChartLabels;
  Array bars;
  Array labels;
  Array legend;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    const std::string& name = table.rows[row][0].text;
    const double middle = room * (static_cast<double>(row) + 0.5);
    double left = middle - (room * kBarsShare / 2);
    for (size_t at = 0; at < table.series.size(); ++at, left += width) {
      const ListTable::Series& series = table.series[at];
      const double value = series.values[row];
      bars.emplace_back(
          Record{{"x", percentage(left)},
                 {"y", percentage(depth(std::max(value, 0.0)))},
                 {"width", percentage(width)},
                 {"height", percentage(std::abs(depth(value) - depth(0)))},
                 {"colour", at % kChartColours + 1},
                 {"tip", fmt::format("{}, {}: {}", name, table.columns[series.column].label,
                                     table.rows[row][series.column].text)}});
    }
    if (row % step == 0) {
      // A narrow screen leaves out all but every third.
      labels.emplace_back(Record{{"x", percentage(middle)},
                                 {"label", shorten(name, kLongestChartLabel)},
                                 {"spare", table.rows.size() > 3 && labels.size() % 3 != 0}});
    }
  }
  for (const ListTable::Series& series : table.series) {
    legend.emplace_back(Record{{"label", table.columns[series.column].label},
                               {"colour", legend.size() % kChartColours + 1}});
  }
  const Array ticks = view_each(table.ticks, [&](const ListTable::Tick& tick) {
    return Record{{"y", percentage(depth(tick.value))}, {"label", tick.text}};
  });
  return {{"described", described(locale, table)},
          {"bars", bars},
          {"labels", labels},
          {"ticks", ticks},
          {"legend", legend}};
}

}  // namespace decant
