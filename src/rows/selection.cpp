#include "rows/selection.hpp"

#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/ownership.hpp"
#include "rows/totals.hpp"
#include "spec/builtin.hpp"

namespace decant {

namespace {

/// How many parents up a hidden row still hides its descendants.
constexpr int kMostAncestors = 2;

std::string all_hold(const Strings& conditions) {
  return conditions.empty() ? "TRUE" : join(conditions, " AND ");
}

bool is_facet(const Spec& spec, const Entity& entity, const Field& field) {
  return field.name != "id" && column_type(field.type) == "TEXT" &&
         (has(entity.facets, field.name) ||
          std::ranges::any_of(spec.entities, [&](const Entity& parent) {
            return !parent.facets.empty() && has(parent.facets, entity.name + "." + field.name);
          }));
}

}  // namespace

Result<const Field*> own_field(const Spec& spec, const Entity& entity, std::string_view name) {
  const Field* field = field_at(spec, entity, name);
  if (!field || name.find('.') != std::string_view::npos) {
    return Error{"bad_query", fmt::format("{} has no field \"{}\"", entity.name, name)};
  }
  return field;
}

std::string Selection::bind(Value value) {
  parameters.push_back(std::move(value));
  return fmt::format("${}", parameters.size());
}

Result<std::string> Selection::from(const Entity& entity, const Record& where) {
  Strings all{TRY(visibility(entity, "t", 0))};
  all.push_back(TRY(conditions(entity, "t", where)));
  for (const Entity& child : spec_.entities) {
    const auto about_child = [&](const auto& entry) {
      return entry.first.starts_with(child.name) && entry.first[child.name.size()] == '.';
    };
    if (std::ranges::any_of(where, about_child) && child.link_to(entity.name)) {
      all.push_back(fmt::format("EXISTS (SELECT 1 {})", TRY(children(entity, child, where))));
    }
  }
  return fmt::format("FROM {} AS t WHERE {}", table_of(entity.name), all_hold(all));
}

Result<std::string> Selection::page(const Entity& entity, const Query& query) {
  std::string order;
  for (std::string_view name : query.order) {
    const bool descending = name.starts_with('-');
    name.remove_prefix(descending ? 1 : 0);
    const bool folds = name.starts_with('~');
    name.remove_prefix(folds ? 1 : 0);
    const std::string key =
        name == "_created" ? "t._created"
                           : TRY(value(entity, *TRY(own_field(spec_, entity, name)), query.where));
    order += folds ? "fold(" + key + ")" : key;
    order += descending ? " DESC" : "";
    // A sum is never null, and PostgreSQL reads an index backwards only if nulls may come first.
    order += name == "_created" || is_kept_sum(entity, name) ? ", " : " NULLS LAST, ";
  }
  const std::string source = TRY(from(entity, query.where));
  const std::string limit = bind(query.limit.value_or(INT64_MAX));
  return fmt::format("{} ORDER BY {}t._created LIMIT {} OFFSET {}", source, order, limit,
                     bind(query.offset));
}

Result<std::string> Selection::through_child(const Entity& entity, const Field& field,
                                             const Record& where) {
  const Entity& child = *spec_.entity(field.from.child);
  const std::string rows = TRY(from(entity, where)).substr(std::string_view("FROM ").size());
  const std::string counted = TRY(counted_child(child, "edge", where));
  return fmt::format(
      "FROM {0} AS edge CROSS JOIN {1} AND t.id = edge.{2} AND {3} AND edge._created = (SELECT "
      "c._created {4} AND c.{5} IS NOT NULL ORDER BY c.{5} {6}, c._created LIMIT 1)",
      table_of(child.name), rows, column_of(child.link_to(entity.name)->name), counted,
      TRY(children(entity, child, where)), column_of(field.from.field),
      field.from.kind == Derivation::Kind::max ? "DESC" : "ASC");
}

Result<std::string> Selection::value(const Entity& entity, const Field& field,
                                     const Record& where) {
  if (is_stored(field)) {
    return "t." + column_of(field.name);
  }
  const std::string column = "c." + column_of(field.from.field);
  const std::string source = TRY(children(entity, *spec_.entity(field.from.child), where));
  if (field.from.kind == Derivation::Kind::list) {
    return fmt::format(
        "(SELECT json_group_array(v) FROM (SELECT {0} AS v {1} AND {0} IS NOT NULL "
        "GROUP BY {0} ORDER BY min(c._created)) AS distinct_values)",
        column, source);
  }
  if (!field.from.by.empty()) {
    return fmt::format("(SELECT {0} {1} ORDER BY c.{2} {3} NULLS LAST, {0} NULLS LAST LIMIT 1)",
                       column, source, column_of(field.from.by),
                       field.from.kind == Derivation::Kind::max ? "DESC" : "ASC");
  }
  constexpr std::array kFunctions{"", "min", "max", "sum", "count"};
  return fmt::format("(SELECT {}({}) {})", kFunctions.at(static_cast<size_t>(field.from.kind)),
                     column, source);
}

Result<std::string> Selection::children(const Entity& parent, const Entity& child,
                                        const Record& where) {
  return fmt::format("FROM {} AS c WHERE c.{} = t.id AND {}", table_of(child.name),
                     column_of(child.link_to(parent.name)->name),
                     TRY(counted_child(child, "c", where)));
}

Result<std::string> Selection::children_of(Array ids, const Entity& parent, const Entity& child,
                                           const Record& where) {
  const Field& link = *child.link_to(parent.name);
  const std::string theirs = TRY(one_of(link, "c." + column_of(link.name), false, std::move(ids)));
  return fmt::format("FROM {} AS c WHERE {} AND {}", table_of(child.name), theirs,
                     TRY(counted_child(child, "c", where)));
}

Result<std::string> Selection::counted_child(const Entity& child, const std::string& alias,
                                             const Record& where) {
  Record own;
  for (const auto& [path, wanted] : where) {
    if (path.starts_with(child.name + ".")) {
      own.set(path.substr(child.name.size() + 1), wanted);
    }
  }
  const std::string seen = TRY(visibility(child, alias, kMostAncestors));
  return seen + " AND " + TRY(conditions(child, alias, own));
}

Result<std::string> Selection::visibility(const Entity& entity, const std::string& alias,
                                          int depth) {
  Strings all;
  if (entity.owned && !viewer_.reach.across) {
    all.push_back(is_viewers(*this, entity, alias, viewer_));
  }
  if (std::string theirs = restriction(entity, alias, 0); !theirs.empty()) {
    all.push_back(std::move(theirs));
  }
  if (viewer_.reach.hidden) {
    return all_hold(all);
  }
  if (!entity.visible.empty()) {
    all.push_back(TRY(conditions(entity, alias, entity.visible)));
  }
  for (const Field& field : entity.fields) {
    const Entity* parent = field.type.entity.empty() ? nullptr : spec_.entity(field.type.entity);
    if (parent && !parent->owned && !entity.owned && depth < kMostAncestors && !field.type.list &&
        field.type.required()) {
      const std::string above = fmt::format("p{}", depth);
      if (const std::string seen = TRY(visibility(*parent, above, depth + 1)); seen != "TRUE") {
        all.push_back(
            fmt::format("EXISTS (SELECT 1 FROM {0} AS {1} WHERE {1}.id = {2}.{3} AND {4})",
                        table_of(parent->name), above, alias, column_of(field.name), seen));
      }
    }
  }
  return all_hold(all);
}

Result<std::string> Selection::conditions(const Entity& entity, const std::string& alias,
                                          const Record& where) {
  Strings all;
  for (const auto& [path, wanted] : where) {
    if (path == kAnyField) {
      all.push_back(TRY(holds_words(entity, alias, wanted)));
      continue;
    }
    const Field* field = field_at(spec_, entity, path);
    if (!field || (alias != "t" && !is_stored(*field))) {
      return Error{"bad_query",
                   fmt::format("{} has no field \"{}\" to filter by", entity.name, path)};
    }
    if (path.find('.') == std::string::npos) {
      const std::string column =
          is_stored(*field) ? alias + "." + column_of(path) : TRY(value(entity, *field, {}));
      all.push_back(TRY(test(*field, column, is_facet(spec_, entity, *field), wanted)));
    }
  }
  return all_hold(all);
}

Result<Value> Selection::operand(const Field& field, const Value& given) const {
  if (field.type.kind == Type::Kind::boolean && given.is<bool>()) {
    return given;
  }
  if (given.is<std::string>() && column_type({field.type.kind}) == "TEXT" &&
      field.type.kind != Type::Kind::timestamp) {
    return field.type.kind == Type::Kind::email ? Value(lower(given.text())) : given;
  }
  if (field.type.kind == Type::Kind::timestamp) {
    if (const auto date = parse_date(given.text())) {
      return timestamp_text(spec_.business.locale.instant_of(*date));
    }
  }
  // Only the kind counts: a value that the field could never hold just matches no row.
  const Field plain{field.name, {.kind = field.type.kind, .optional = true}, field.label};
  const Result<Value> value = coerce(plain, given, spec_.business.locale);
  if (!value) {
    return Error{"bad_query", "in a filter, " + value.error().message};
  }
  return to_column(plain.type, *value);
}

Result<std::string> Selection::one_of(const Field& field, const std::string& column, bool folds,
                                      const Value& wanted) {
  if (wanted.is_null()) {
    return column + " IS NULL";
  }
  Array choices;
  for (const Value& choice : wanted.is<Array>() ? wanted.array() : Array(1, wanted)) {
    const Value stored = TRY(operand(field, choice));
    const auto* money = stored.get<Money>();
    choices.push_back(folds ? Value(fold(stored.text())) : money ? Value(money->minor) : stored);
  }
  // PostgreSQL's `json_each` gives only text.
  const auto member = [&](const char* name) {
    return column_type({field.type.kind}) == "TEXT" ? name
                                                    : fmt::format("CAST({} AS NUMERIC)", name);
  };
  const std::string among = choices.size() == 1 ? "= " + bind(choices[0])
                                                : fmt::format("IN (SELECT {} FROM json_each({}))",
                                                              member("value"), bind(choices));
  const auto cell = [&](const std::string& name) { return folds ? "fold(" + name + ")" : name; };
  return field.type.list ? fmt::format("EXISTS (SELECT 1 FROM json_each({}) AS held WHERE {} {})",
                                       column, cell(member("held.value")), among)
                         : fmt::format("{} {}", cell(column), among);
}

Result<std::string> Selection::within(const Field& field, const std::string& column,
                                      const Value& range) {
  if (!parse_date(range["from"].text()) || !parse_date(range["to"].text())) {
    return Error{"bad_query", fmt::format("the filter on \"{}\" needs a date range", field.name)};
  }
  const std::string begin = bind(TRY(operand(field, range["from"])));
  const std::string end = bind(TRY(operand(field, range["to"])));
  return field.type.kind == Type::Kind::daterange
             ? fmt::format("substr({0}, 12) > {1} AND substr({0}, 1, 10) < {2}", column, begin, end)
             : fmt::format("{0} >= {1} AND {0} < {2}", column, begin, end);
}

Result<std::string> Selection::test(const Field& field, const std::string& column, bool folds,
                                    const Value& wanted) {
  static const std::map<std::string, std::string> signs{
      {"lt", "<"}, {"lte", "<="}, {"gt", ">"}, {"gte", ">="}};
  if (!wanted.is<Record>() || wanted["id"].truthy() || wanted["from"].truthy()) {
    return one_of(field, column, folds, wanted);
  }
  Strings all;
  for (const auto& [name, given] : wanted.record()) {
    if (const auto sign = signs.find(name); sign != signs.end()) {
      all.push_back(
          fmt::format("{} {} {}", column, sign->second, bind(TRY(operand(field, given)))));
    } else if (name == "not") {
      all.push_back(fmt::format("({}) IS NOT TRUE", TRY(test(field, column, folds, given))));
    } else if (name == "contains" && column_type(field.type) == "TEXT" && given.is<std::string>()) {
      all.push_back(holds_text(column, given.text()));
    } else if (name == "in" || name == "overlaps") {
      all.push_back(given.is<Array>() ? TRY(one_of(field, column, folds, given))
                                      : TRY(within(field, column, given)));
    } else {
      return Error{
          "bad_query",
          fmt::format("\"{}\" is none of not, lt, lte, gt, gte, in, overlaps and contains", name)};
    }
  }
  return all_hold(all);
}

}  // namespace decant
