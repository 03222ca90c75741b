#include "present/table.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "present/chips.hpp"
#include "present/items.hpp"
#include "spec/translation/translated.hpp"

namespace decant {
namespace {

constexpr size_t kLongestCell = 160;
constexpr int kTicksWanted = 4;

Strings shown_fields(const Entity& entity) {
  Strings names;
  for (const Field& field : entity.fields) {
    const auto has_it = [&](const Record::Entry& role) {
      return role.first != "image" && has(role.second.texts(), field.name);
    };
    if (field.name == entity.title) {
      names.insert(names.begin(), field.name);
    } else if (!entity.show.contains("facts") || std::ranges::any_of(entity.show, has_it)) {
      names.push_back(field.name);
    }
  }
  return names;
}

Strings member_names(const Array& rows) {
  Strings names;
  for (const Value& row : rows) {
    for (const auto& [name, value] : row.record()) {
      if (!name.starts_with('_') && !has(Strings{"id", "href", "image"}, name) &&
          !has(names, name)) {
        names.push_back(name);
      }
    }
  }
  return names;
}

ListTable::Cell cell_of(const TableColumn& column, const Value& row, const Locale& locale) {
  const Value& value = row[column.name];
  if (!column.field) {
    const auto month = parse_date(value.text() + "-01");
    return {month ? locale.display_month(*month) : locale.display(value)};
  }
  const std::vector<Fact> facts = facts_for(*column.field, row, locale);
  Strings texts;
  std::ranges::transform(facts, std::back_inserter(texts), &Fact::text);
  return {shorten(join(texts, ", "), kLongestCell), facts.size() == 1 ? facts[0].href : ""};
}

bool is_numeric(const TableColumn& column, const Array& rows) {
  const auto holds_number = [&](const Value& row) { return row[column.name].is_number(); };
  const auto holds_other = [&](const Value& row) {
    return !holds_number(row) && !row[column.name].is_null();
  };
  return std::ranges::any_of(rows, holds_number) && std::ranges::none_of(rows, holds_other);
}

/// The argument that can put the rows in that column's order, either way. Null if there is none.
const Field* sorter_of(const Shape& shape, const std::string& name) {
  const auto found = std::ranges::find_if(shape.input, [&](const Field& field) {
    return has(field.type.values, name) && has(field.type.values, "-" + name);
  });
  return found == shape.input.end() ? nullptr : &*found;
}

ListTable::Column heading_of(const TableColumn& column, const Shape& shape, Record args,
                             const Array& rows) {
  ListTable::Column heading{column.label, is_numeric(column, rows)};
  if (const Field* sorter = sorter_of(shape, column.name)) {
    const std::string order = args[sorter->name].text();
    heading.sorted = order == column.name         ? "ascending"
                     : order == "-" + column.name ? "descending"
                                                  : "";
    args.set(sorter->name, (order == column.name ? "-" : "") + column.name);
    heading.sort = Chip{column.label, shape.name, args};
  }
  return heading;
}

/// Round steps from zero that cover every value.
std::vector<ListTable::Tick> ticks_for(const std::vector<ListTable::Series>& all,
                                       const Value& sample, const Locale& locale) {
  double least = 0;
  double most = 0;
  bool is_whole = true;
  for (const ListTable::Series& series : all) {
    for (const double value : series.values) {
      least = std::min(least, value);
      most = std::max(most, value);
      is_whole = is_whole && value == std::floor(value);
    }
  }
  const double rough = std::max((most - least) / kTicksWanted, is_whole ? 1 : 0.01);
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * (rough <= power       ? 1
                               : rough <= 2 * power ? 2
                               : rough <= 5 * power ? 5
                                                    : 10);
  std::vector<ListTable::Tick> ticks;
  for (auto at = std::llround(std::floor(least / step));
       at <= std::max(std::llround(std::ceil(most / step)), least < 0 ? 0LL : 1LL); ++at) {
    const double value = static_cast<double>(at) * step;
    const int digits = locale.money_digits();
    ticks.push_back(
        {value,
         locale.display(sample.is<Money>()
                            ? Value(Money{std::llround(value * std::pow(10, digits)), digits})
                            : Value(value))});
  }
  return ticks;
}

/// Sums and counts cannot share an axis, so only the columns like the first numeric one are drawn.
void add_series(const std::vector<TableColumn>& columns, const Array& rows, const Locale& locale,
                ListTable& table) {
  Value sample;
  for (size_t at = 1; at < columns.size(); ++at) {
    const std::string& name = columns[at].name;
    if (!table.columns[at].numeric) {
      continue;
    }
    const Value& some = (*std::ranges::find_if(
        rows, [&](const Value& row) { return row[name].is_number(); }))[name];
    sample = sample.is_null() ? some : sample;
    if (some.is<Money>() == sample.is<Money>()) {
      ListTable::Series& series =
          table.series.emplace_back(ListTable::Series{static_cast<int64_t>(at)});
      std::ranges::transform(rows, std::back_inserter(series.values), [&](const Value& row) {
        return std::isfinite(row[name].number()) ? row[name].number() : 0;
      });
    }
  }
  table.ticks = table.series.empty() ? std::vector<ListTable::Tick>()
                                     : ticks_for(table.series, sample, locale);
}

}  // namespace

Array rows_in(const Value& answer) {
  const bool is_lone = answer.truthy() && !answer.is<Array>() && !answer.record().contains("items");
  Array rows = is_lone ? Array(1, answer) : (answer.is<Array>() ? answer : answer["items"]).array();
  std::erase(rows, Value());
  return rows;
}

std::vector<TableColumn> columns_of(const Spec& spec, const Shape& shape, const Array& rows) {
  const Entity* entity = spec.entity(shape.managed  ? shape.managed->entity
                                     : rows.empty() ? ""
                                                    : rows[0]["_entity"].text());
  Record labels = shape.columns;
  for (const std::string& name : !labels.empty() ? Strings()
                                 : entity        ? shown_fields(*entity)
                                                 : member_names(rows)) {
    labels.set(name, "");
  }
  std::vector<TableColumn> columns;
  for (const auto& [name, label] : labels) {
    const Field* field = entity ? named(entity->fields, name) : nullptr;
    columns.push_back({name,
                       label.truthy() ? label.text()
                       : field        ? field->label
                               : spec.business.locale.translate(capitalise(name_as_words(name))),
                       field});
  }
  return columns;
}

Value with_every_month(const Spec& spec, const Shape& shape, const Value& answer) {
  constexpr int kMostMonthsSkipped = 36;
  const std::vector<TableColumn> columns = columns_of(spec, shape, answer.array());
  if (shape.layout != Layout::chart || !answer.is<Array>() || columns.empty()) {
    return answer;
  }
  Array rows;
  std::optional<std::chrono::year_month_day> last;
  for (const Value& row : answer.array()) {
    const auto month = parse_date(row[columns[0].name].text() + "-01");
    if (!month) {
      return answer;
    }
    for (int ahead = 1;
         last && ahead <= kMostMonthsSkipped && Date(*last + std::chrono::months(ahead)) < *month;
         ++ahead) {
      Record zeros;
      for (const auto& [name, value] : row.record()) {
        zeros.set(name, value.is<Money>()   ? Value(Money{0, value.get<Money>()->digits})
                        : value.is_number() ? Value(0)
                                            : Value());
      }
      zeros.set(columns[0].name,
                date_text(*last + std::chrono::months(ahead)).substr(0, sizeof "YYYY-MM" - 1));
      rows.emplace_back(std::move(zeros));
    }
    last = *month;
    rows.push_back(row);
  }
  return rows;
}

ListTable tabulate(const Spec& spec, const Identity& identity, const Shape& shape,
                   const Filling& filling, const Value& answer, const Form& controls) {
  const Locale& locale = spec.business.locale;
  // Staff see what they manage as it is stored.
  const Array rows = rows_in(shape.managed ? answer : rows_in_language(answer, spec, locale));
  Record args = filling.args;
  args.erase("page");
  std::vector<TableColumn> columns = columns_of(spec, shape, rows);
  // Every row would say the same there.
  const auto is_chosen = [&](const TableColumn& column) {
    return shape.managed && column.field && !column.field->type.entity.empty() &&
           !column.field->type.list && args.contains(column.name);
  };
  if (!std::ranges::all_of(columns, is_chosen)) {
    std::erase_if(columns, is_chosen);
  }
  ListTable table{
      .total = answer["total"].is<int64_t>() ? answer["total"].integer() : std::ssize(rows),
      .shape = shape.name,
      .controls = controls.fields,
      .download = fmt::format("/-/download/{}.csv{}", shape.name,
                              args.empty() ? "" : "?args=" + percent_encode(to_json(args)))};
  for (const TableColumn& column : columns) {
    table.columns.push_back(heading_of(column, shape, args, rows));
  }
  for (const Value& row : rows) {
    std::ranges::transform(columns, std::back_inserter(table.rows.emplace_back()),
                           [&](const TableColumn& column) { return cell_of(column, row, locale); });
  }
  for (const std::string& name : shape.bulk) {
    if (identity.may_use(*spec.shape(name))) {
      table.bulk.push_back(chip_for(spec, *spec.shape(name)));
    }
  }
  if (shape.layout == Layout::chart) {
    add_series(columns, rows, locale, table);
  }
  return table;
}

}  // namespace decant
