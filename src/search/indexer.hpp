// Keeps the indexes in step with the store, on a thread of its own so that no write waits for it.
#pragma once

#include <set>

#include "rows/rows.hpp"
#include "search/embedder.hpp"
#include "search/rare_values.hpp"

namespace decant {

/// Every facet that the spec filters by, as "entity.field".
Strings facet_paths(const Spec& spec);

/// Whether its rows are told apart by the facets of the row that they belong to, not by name.
bool is_facet_child(const Spec& spec, const Entity& entity);

/// Safe to use from any thread.
class Indexer {
 public:
  Indexer(const Spec& spec, EntityIndexes& indexes, Store& store, Embedder& embedder);

  /// Reads every row, and from then on follows the change feed.
  Result<> start();

  /// Waits until every write that has been acknowledged is in the indexes.
  void catch_up();
  /// The same, unless indexing has been busy for longer than that, as it is after a bulk change.
  /// False if it gave up.
  bool catch_up(Millis patience);

  const RareValues& rare_values() const { return rare_values_; }

 private:
  /// The ids that changed, by entity. An empty id stands for all.
  using Changed = std::map<std::string, std::set<std::string>>;

  void work(const std::stop_token& stop);
  Result<> apply(Connection& connection, Changed changed);
  Result<> read_all(Connection& connection, const Entity& entity);
  Result<> read_one(Connection& connection, const Entity& entity, const std::string& id);
  Result<> index_row(Connection& connection, const Entity& entity, Record row,
                     std::map<std::string, EntityIndex::Facet>& facets);
  void remove_row(const Entity& entity, const std::string& id);
  Result<std::string> title_of(Connection& connection, const std::string& entity,
                               const std::string& id);

  const Spec& spec_;
  EntityIndexes& indexes_;
  Store& store_;
  Embedder& embedder_;
  Strings facets_;
  RareValues rare_values_;
  std::set<std::string> worded_;    ///< The entities whose rows are indexed by their words.
  std::set<std::string> followed_;  ///< Those, and the ones with facets or whose titles are used.
  /// By entity and id: the titles that stand in for references.
  std::map<std::string, std::map<std::string, std::string>> titles_;

  std::mutex mutex_;
  std::condition_variable_any moved_;
  Changed changed_;
  uint64_t announced_ = 0;
  uint64_t applied_ = 0;
  Deadline::Point behind_since_;
  std::jthread thread_;
  std::shared_ptr<void> subscription_;
};

}  // namespace decant
