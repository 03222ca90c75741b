// What the templates see of a table.
#include "base/file_address.hpp"
#include "base/html_text.hpp"
#include "base/text.hpp"
#include "html/views.hpp"

namespace decant {
namespace {

/// The first cell opens the row, so the action that does so is left out.
Record row_view(const ListTable& table, size_t at, const Item& item, const Value& item_view,
                const Spec& spec) {
  Record view = picture_view(item.image, kPictureWidths[0]);
  const auto opens = [&](const Value& action) {
    return spec.shape(action["shape"].text())->is(Managed::Verb::show);
  };
  Array actions = item_view["actions"].array();
  const auto opener = std::ranges::find_if(actions, opens);
  const bool can_open = opener != actions.end() && table.rows[at][0].href.empty();
  view.merge({{"id", item.id},
              {"title", item.title},
              {"href", item_view["href"]},
              {"opens", can_open ? *opener : Value()}});
  if (can_open) {
    actions.erase(opener);
  }
  Array cells;
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const ListTable::Cell& cell = table.rows[at][column];
    cells.emplace_back(Record{{"cell", cell.text},
                              {"link", safe_url(cell.href)},
                              {"numeric", table.columns[column].numeric},
                              {"first", column == 0},
                              {"column", table.columns[column].label}});
  }
  view.set("cells", std::move(cells));
  view.set("actions", std::move(actions));
  return view;
}

/// A search stands alone, and the other controls fold away beside it.
void add_controls(const Spec& spec, const ListTable& table, Record& view) {
  const Shape* shape = spec.shape(table.shape);
  const Form form{table.shape + "-filter"};
  Array open;
  Array folded;
  Array carried;
  for (const Form::Input& input : table.controls) {
    if (input.hidden && input.name != "page" && input.value.is<std::string>()) {
      carried.emplace_back(Record{{"key", "args." + input.name}, {"value", input.value}});
    } else if (!input.hidden && !(input.type != "enum" && input.options.empty() &&
                                  !input.searchable && spec.entity(input.type))) {
      const bool folds = shape && shape->managed && input.name != shape->managed->search;
      (folds ? folded : open)
          .emplace_back(field_view(form, input, shape, false, spec.business.locale));
    }
  }
  view.merge({{"searching", open},
              {"folded", folded},
              {"carried", carried},
              {"controlled", !open.empty()}});
}

}  // namespace

Record table_view(const Spec& spec, const List& list, const Array& items, bool lead) {
  const ListTable& table = *list.table;
  Array rows;
  for (size_t at = 0; at < table.rows.size() && !table.columns.empty(); ++at) {
    rows.emplace_back(row_view(table, at, list.items[at], items[at], spec));
  }
  Record view{
      {"name", table.shape},
      {"address", ""},
      {"count", spec.message("table.count", {{"count", table.total}})},
      {"download", table.download},
      {"lead", lead},
      {"acts", std::ranges::any_of(rows, [](const Value& row) { return row["actions"].truthy(); })},
      {"bulk", view_each(table.bulk, chip_view)},
      {"chart", table.series.empty() ? Value() : chart_view(spec.business.locale, table)}};
  view.set("columns", view_each(table.columns, [](const ListTable::Column& column) {
             return Record{{"column", column.label},
                           {"numeric", column.numeric},
                           {"sorted", column.sorted},
                           {"sort", column.sort ? Value(chip_view(*column.sort)) : Value()}};
           }));
  view.set("rows", std::move(rows));
  if (lead || list.pages > 1) {
    add_controls(spec, table, view);
  }
  return view;
}

}  // namespace decant
