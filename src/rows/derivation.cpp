#include "rows/derivation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <unordered_set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"

namespace decant {

namespace {

/// One row's children, oldest first, as the database gave their cells.
using ChildRows = std::span<const Array>;

/// Null comes last.
bool sorts_before(const Value& a, const Value& b) {
  if (a.is_null() || b.is_null()) {
    return !a.is_null();
  }
  if (a.is<int64_t>() && b.is<int64_t>()) {
    return a.integer() < b.integer();
  }
  return a.is<std::string>() ? a.text() < b.text() : a.number() < b.number();
}

/// The column of the child with the least or greatest `by`. In a tie, the least value wins.
Value value_by(Derivation::Kind kind, ChildRows children, size_t column, size_t by) {
  const auto chosen = std::ranges::min_element(children, [&](const Array& a, const Array& b) {
    if (a[by] == b[by]) {
      return sorts_before(a[column], b[column]);
    }
    const bool reversed = kind == Derivation::Kind::max && !a[by].is_null() && !b[by].is_null();
    return sorts_before(a[by], b[by]) != reversed;
  });
  return chosen == children.end() ? Value() : (*chosen)[column];
}

Value distinct_values(const Field& field, ChildRows children, size_t column, const Locale& locale) {
  Array values;
  std::unordered_set<std::string_view> texts;
  for (const Array& child : children) {
    const Value& cell = child[column];
    if (cell.is<std::string>() ? texts.insert(cell.text()).second
                               : !cell.is_null() && !has(values, cell)) {
      values.push_back(cell);
    }
  }
  const bool typed = field.type.kind == Type::Kind::money || field.type.kind == Type::Kind::record;
  return typed ? from_column(field, to_json(values), locale) : Value(std::move(values));
}

Value aggregate(Derivation::Kind kind, ChildRows children, size_t column) {
  Value whole;
  int64_t count = 0;
  for (const Array& child : children) {
    const Value& cell = child[column];
    if (cell.is_null()) {
      continue;
    }
    if (count++ > 0 && kind == Derivation::Kind::sum) {
      const bool exact = whole.is<int64_t>() && cell.is<int64_t>();
      int64_t sum = 0;
      whole = exact && !__builtin_add_overflow(whole.integer(), cell.integer(), &sum)
                  ? Value(sum)
                  : Value(whole.number() + cell.number());
    } else if (count == 1 || sorts_before(cell, whole) == (kind == Derivation::Kind::min)) {
      whole = cell;
    }
  }
  return kind == Derivation::Kind::count ? Value(count) : whole;
}

/// The fields that come from one child, and the child's columns that they need.
class Derived {
 public:
  Derived(const Entity& entity, const Entity& child) : names_{child.link_to(entity.name)->name} {
    for (const Field& field : entity.fields) {
      if (field.from.child == child.name) {
        fields_.push_back(&field);
        names_.push_back(field.from.field);
      }
    }
    for (const Field* field : fields_) {
      if (!field->from.by.empty() && !has(names_, field->from.by)) {
        names_.push_back(field->from.by);
      }
    }
  }

  /// The link comes first.
  Strings columns() const {
    Strings columns;
    for (const std::string& name : names_) {
      columns.push_back("c." + column_of(name));
    }
    return columns;
  }

  void set(Record& row, ChildRows children, const Locale& locale) const {
    for (size_t column = 1; column <= fields_.size(); ++column) {
      const Field& field = *fields_[column - 1];
      if (field.from.kind == Derivation::Kind::list) {
        row.set(field.name, distinct_values(field, children, column, locale));
        continue;
      }
      const size_t by = std::ranges::find(names_, field.from.by) - names_.begin();
      Value cell = field.from.by.empty() ? aggregate(field.from.kind, children, column)
                                         : value_by(field.from.kind, children, column, by);
      row.set(field.name, from_column(field, std::move(cell), locale));
    }
  }

 private:
  std::vector<const Field*> fields_;
  Strings names_;
};

}  // namespace

bool is_derived_together(const Entity& entity, const Field& field) {
  return !is_stored(field) && std::ranges::any_of(entity.fields, [&](const Field& other) {
    return &other != &field && other.from.child == field.from.child;
  });
}

Result<> derive_together(Connection& connection, const Spec& spec, const Entity& entity,
                         const Viewer& viewer, const Record& where, std::vector<Record>& rows) {
  Strings done;
  for (const Field& field : entity.fields) {
    if (rows.empty() || has(done, field.from.child) || !is_derived_together(entity, field)) {
      continue;
    }
    const Entity& child = *spec.entity(done.emplace_back(field.from.child));
    Array ids;
    for (const Record& row : rows) {
      ids.push_back(row["id"]);
    }
    const Derived derived(entity, child);
    const Strings columns = derived.columns();
    Selection selection(spec, viewer);
    const std::string source = TRY(selection.children_of(std::move(ids), entity, child, where));
    const auto all = TRY(connection.query(fmt::format("SELECT {} {} ORDER BY {}, c._created",
                                                      join(columns, ", "), source, columns[0]),
                                          selection.parameters));
    const auto parent = [](const Array& cells) -> const std::string& { return cells[0].text(); };
    for (Record& row : rows) {
      derived.set(row, std::ranges::equal_range(all, row["id"].text(), {}, parent),
                  spec.business.locale);
    }
  }
  return {};
}

}  // namespace decant
