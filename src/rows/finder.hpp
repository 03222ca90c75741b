// Which rows pass a filter, without the cost of reading them.
#pragma once

#include "rows/rows.hpp"

namespace decant {

/// Sees exactly the rows that `Rows` does, and has the same errors.
class Finder {
 public:
  Finder(Connection& connection, const Spec& spec, const Entity& entity, const Viewer& viewer)
      : connection_(connection), spec_(spec), entity_(entity), viewer_(viewer) {}

  /// Of the rows that `Rows::list` would give, in its order.
  Result<Strings> ids(const Query& query);

  /// The same, found by walking a child's index instead of sorting every row. Nothing unless the
  /// order is one field, the `min` or `max` of a child's indexed field, and that fills the limit.
  Result<std::optional<Strings>> ids_by_child(const Query& query);

  /// A stored text field of any `most` rows that pass.
  Result<Strings> some(std::string_view field, const Record& where, int64_t most);

  /// Stored fields of the rows that pass, as the database holds them.
  Result<std::vector<Array>> columns(const Strings& fields, const Record& where, int64_t most);

 private:
  Result<Strings> texts(const std::string& sql, const Array& parameters);

  Connection& connection_;
  const Spec& spec_;
  const Entity& entity_;
  const Viewer& viewer_;
};

/// Whether one of the entity's declared indexes starts with that field.
bool is_indexed(const Entity& entity, std::string_view field);

}  // namespace decant
