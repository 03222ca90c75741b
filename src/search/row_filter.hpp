// The rows that pass one search's filter, in a time that hardly grows with a large entity.
#pragma once

#include "search/catalogue.hpp"
#include "search/rare_values.hpp"

namespace decant {

/// At most this many rows are ranked, or counted beyond a page.
inline constexpr size_t kMostCandidates = 200;

class RowFilter {
 public:
  /// `rare` is null for an entity of few rows, which needs no short cut, or if it lags the store.
  RowFilter(Connection& connection, const Spec& spec, const Entity& entity, const Viewer& viewer,
            const RareValues* rare)
      : connection_(connection), spec_(spec), entity_(entity), viewer_(viewer), rare_(rare) {}

  Result<Strings> ids(Query query);
  /// Those of `candidates` that pass, in the query's order. Its limit and offset do not count.
  Result<Strings> ids_among(const Strings& candidates, const Query& query);
  /// In the order of `ids`, and with their fields derived as `where` says.
  Result<std::vector<Record>> rows(const Strings& ids, Record where);

  /// A search with no text.
  Result<Found> page(Query query);

 private:
  /// Adds to the filter the ids of the few rows that can pass it, if they are known to be few.
  Result<> narrow(Record& where);
  Result<std::optional<Strings>> by_index(const std::string& path, const Value& wanted);

  Connection& connection_;
  const Spec& spec_;
  const Entity& entity_;
  const Viewer& viewer_;
  const RareValues* rare_;
};

}  // namespace decant
