#include "rows/finder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/selection.hpp"

namespace decant {

bool is_indexed(const Entity& entity, std::string_view field) {
  return std::ranges::any_of(entity.index, [&](const Strings& key) { return key[0] == field; });
}

Result<Strings> Finder::ids(const Query& query) {
  Selection selection(spec_, viewer_);
  const std::string sql = "SELECT t.id " + TRY(selection.page(entity_, query));
  return texts(sql, selection.parameters);
}

Result<std::optional<Strings>> Finder::ids_by_child(const Query& query) {
  const std::string_view key = query.order.size() == 1 ? query.order[0] : std::string_view();
  const Field* field = named(entity_.fields, key.substr(key.starts_with('-') ? 1 : 0));
  const bool is_extreme = field && (field->from.kind == Derivation::Kind::min ||
                                    field->from.kind == Derivation::Kind::max);
  if (!is_extreme || !field->from.by.empty() || !query.limit ||
      !is_indexed(*spec_.entity(field->from.child), field->from.field)) {
    return std::nullopt;
  }
  Selection selection(spec_, viewer_);
  const std::string source = TRY(selection.through_child(entity_, *field, query.where));
  const std::string limit = selection.bind(*query.limit);
  const std::string sql =
      fmt::format("SELECT t.id {} ORDER BY edge.{} {}, t._created LIMIT {} OFFSET {}", source,
                  column_of(field->from.field), key.starts_with('-') ? "DESC" : "ASC", limit,
                  selection.bind(query.offset));
  Strings found = TRY(texts(sql, selection.parameters));
  // The rows that have no such child would come next.
  return std::ssize(found) == *query.limit ? std::optional(std::move(found)) : std::nullopt;
}

Result<Strings> Finder::some(std::string_view field, const Record& where, int64_t most) {
  Selection selection(spec_, viewer_);
  const std::string source = TRY(selection.from(entity_, where));
  const std::string sql =
      fmt::format("SELECT t.{} {} LIMIT {}", column_of(field), source, selection.bind(most));
  return texts(sql, selection.parameters);
}

Result<std::vector<Array>> Finder::columns(const Strings& fields, const Record& where,
                                           int64_t most) {
  Selection selection(spec_, viewer_);
  const std::string source = TRY(selection.from(entity_, where));
  Strings columns;
  for (const std::string& field : fields) {
    columns.push_back("t." + (field == "id" ? field : column_of(field)));
  }
  const std::string sql = fmt::format("SELECT {} {} ORDER BY t._created LIMIT {}",
                                      join(columns, ", "), source, selection.bind(most));
  return connection_.query(sql, selection.parameters);
}

Result<Strings> Finder::texts(const std::string& sql, const Array& parameters) {
  Strings found;
  for (const Array& row : TRY(connection_.query(sql, parameters))) {
    found.push_back(row[0].text());
  }
  return found;
}

}  // namespace decant
