// The SQL for an entity's `only`: the rows that lead to the viewer's email, and those under them.
#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/selection.hpp"

namespace decant {
namespace {

/// How many references away a row that is not the viewer's still hides others.
constexpr int kMostRestrictingRows = 3;

}  // namespace

std::string Selection::leads_to_viewer(const Entity& entity, const std::string& alias,
                                       std::string_view path) {
  const size_t dot = path.find('.');
  const Field& field = *named(entity.fields, path.substr(0, dot));
  const std::string column = alias + "." + column_of(field.name);
  const std::string next = alias + "_o";
  const std::string value = field.type.list ? next + "s.value" : column;
  const std::string test =
      dot == std::string_view::npos
          ? fmt::format("{} = {}", value, bind(viewer_.email))
          : fmt::format(
                "EXISTS (SELECT 1 FROM {0} AS {1} WHERE {1}.id = {2} AND {3})",
                table_of(field.type.entity), next, value,
                leads_to_viewer(*spec_.entity(field.type.entity), next, path.substr(dot + 1)));
  return field.type.list ? fmt::format("EXISTS (SELECT 1 FROM json_each({}) AS {}s WHERE {})",
                                       column, next, test)
                         : test;
}

std::string Selection::restriction(const Entity& entity, const std::string& alias, int depth) {
  if (!entity.is_restricted || viewer_.persona.empty()) {
    return {};
  }
  if (const Value* path = entity.only.find(viewer_.persona)) {
    return leads_to_viewer(entity, alias, path->text());
  }
  Strings all;
  for (const Field& field : entity.fields) {
    const Entity* target =
        field.type.list || !is_stored(field) ? nullptr : spec_.entity(field.type.entity);
    const std::string above = alias + "_r";
    const std::string test = target && target != &entity && depth < kMostRestrictingRows
                                 ? restriction(*target, above, depth + 1)
                                 : "";
    if (!test.empty()) {
      all.push_back(fmt::format(
          "({0}.{1} IS NULL OR EXISTS (SELECT 1 FROM {2} AS {3} WHERE {3}.id = {0}.{1} AND {4}))",
          alias, column_of(field.name), table_of(target->name), above, test));
    }
  }
  return join(all, " AND ");
}

}  // namespace decant
