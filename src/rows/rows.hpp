// An entity's rows. One comes back as a record of `id`, its typed fields, `_entity`, `_title` and,
// if it is owned, the marks in rows/ownership.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/store.hpp"

namespace decant {

/// Whose eyes a query looks through. With no visitor, no owned row shows.
struct Viewer {
  std::string visitor;
  std::string email;  ///< Proven by signing in, or empty.
  Reach reach;
  bool staff = false;
  std::string persona;  ///< For an entity's `only`. With none, that holds nothing back.
  std::string role;
};

/// A member of a filter: `{text, fields}`. Each word of the text must be in one of the fields, or
/// in the title of a row that one of them refers to.
inline constexpr std::string_view kAnyField = "_any";

struct Query {
  /// Each member is a field and what it must be: a value (strings compare without case or accents
  /// on a facet; a list field must hold it), an array of choices, or a record of `not`, `lt`,
  /// `lte`, `gt`, `gte`, `in` (a date or timestamp within a range), `overlaps` and `contains`. The
  /// members named "child.field" must all hold on one child, and fields derived from that child
  /// then count only the children that match.
  Record where;
  /// Fields, with `-` for descending and then `~` for a text in any case. `_created` is the
  /// default, and breaks ties.
  Strings order;
  std::optional<int64_t> limit;
  int64_t offset = 0;
};

/// Reads one entity as one viewer: the one place that applies `owned`, `claim`, `only` and
/// `visible`. A child of a hidden row is hidden too, unless a visitor owns it. A filter or an order
/// that does not fit the entity is the error `bad_query`.
class Rows {
 public:
  Rows(Connection& connection, const Spec& spec, const Entity& entity, Viewer viewer);

  Result<std::optional<Record>> get(std::string_view id);
  Result<std::vector<Record>> list(const Query& query = {});
  Result<int64_t> count(const Record& where = {});
  Result<Value> sum(std::string_view field, const Record& where = {});

 private:
  std::string cache_key(std::string_view id) const;

  Connection& connection_;
  const Spec& spec_;
  const Entity& entity_;
  Viewer viewer_;
};

}  // namespace decant
