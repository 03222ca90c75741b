#include "rows/rows.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/derivation.hpp"
#include "rows/ownership.hpp"

namespace decant {

Rows::Rows(Connection& connection, const Spec& spec, const Entity& entity, Viewer viewer)
    : connection_(connection), spec_(spec), entity_(entity), viewer_(std::move(viewer)) {}

Result<std::optional<Record>> Rows::get(std::string_view id) {
  if (const RowCache* cache = connection_.row_cache()) {
    if (const auto kept = cache->find(cache_key(id)); kept != cache->end()) {
      return kept->second;
    }
  }
  auto rows = TRY(list({.where = {{"id", id}}}));
  return rows.empty() ? std::nullopt : std::optional(std::move(rows[0]));
}

std::string Rows::cache_key(std::string_view id) const {
  const auto is_owned = [&](const Field& field) {
    const Entity* child = spec_.entity(field.from.child);
    return child && (child->owned || child->is_restricted);
  };
  const bool personal =
      entity_.owned || entity_.is_restricted || std::ranges::any_of(entity_.fields, is_owned);
  return fmt::format("{} {:d}{:d} {} {}", entity_.name, viewer_.reach.across, viewer_.reach.hidden,
                     personal ? viewer_.visitor + viewer_.persona : "", id);
}

Result<std::vector<Record>> Rows::list(const Query& query) {
  Selection selection(spec_, viewer_);
  std::string sql = "SELECT t.id";
  for (const Field& field : entity_.fields) {
    sql += ", ";
    sql += is_derived_together(entity_, field) ? "NULL"
                                               : TRY(selection.value(entity_, field, query.where));
  }
  sql += ownership_columns(selection, entity_, viewer_);
  sql += " " + TRY(selection.page(entity_, query));

  const Locale& locale = spec_.business.locale;
  std::vector<Record> rows;
  for (Array& cells : TRY(connection_.query(sql, selection.parameters))) {
    Record& row = rows.emplace_back();
    row.set("id", std::move(cells[0]));
    for (size_t i = 0; i < entity_.fields.size(); ++i) {
      row.set(entity_.fields[i].name,
              from_column(entity_.fields[i], std::move(cells[i + 1]), locale));
    }
    row.set("_entity", entity_.name);
    row.set("_title", locale.display(row[entity_.title]));
    mark_ownership(entity_, cells, row);
  }
  TRY(derive_together(connection_, spec_, entity_, viewer_, query.where, rows));
  // A filter on children changes what is derived from them, so such a row is not the whole row.
  const auto is_of_child = [](const Record::Entry& filter) { return has(filter.first, '.'); };
  if (RowCache* cache = connection_.row_cache();
      cache && std::ranges::none_of(query.where, is_of_child)) {
    for (const Record& row : rows) {
      cache->emplace(cache_key(row["id"].text()), row);
    }
  }
  return rows;
}

Result<int64_t> Rows::count(const Record& where) {
  Selection selection(spec_, viewer_);
  const std::string sql = "SELECT count(*) " + TRY(selection.from(entity_, where));
  return TRY(connection_.query(sql, selection.parameters))[0][0].integer();
}

Result<Value> Rows::sum(std::string_view field, const Record& where) {
  const Field& summed = *TRY(own_field(spec_, entity_, field));
  if (column_type(summed.type) == "TEXT" || summed.type.kind == Type::Kind::boolean) {
    return Error{"bad_query", fmt::format("{}.{} is not a number", entity_.name, field)};
  }
  Selection selection(spec_, viewer_);
  const std::string value = TRY(selection.value(entity_, summed, where));
  const std::string sql =
      fmt::format("SELECT coalesce(sum({}), 0) {}", value, TRY(selection.from(entity_, where)));
  return from_column(summed, TRY(connection_.query(sql, selection.parameters))[0][0],
                     spec_.business.locale);
}

}  // namespace decant
