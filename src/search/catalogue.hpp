// Rows by words, meaning and facets: an index that follows the store's change feed.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "rows/rows.hpp"
#include "search/entity_index.hpp"

namespace decant {

class Encoder;
class EncoderQueue;
class WordMeanings;

struct Found {
  std::vector<Record> items;  ///< The page that the query asks for, best first.
  int64_t total = 0;
  std::vector<Record> suggestions;  ///< Near things, given only when nothing fits.
  Strings ids;  ///< Of every row that fits a text, on any page. Empty with no text.
};

/// Safe to use from any thread. The store and the queue must outlive it.
class Catalogue {
 public:
  /// Rows are findable by their words when this returns, and by meaning as they are embedded.
  static Result<std::shared_ptr<Catalogue>> open(std::shared_ptr<const Spec> spec, Store& store,
                                                 std::shared_ptr<const Encoder> encoder,
                                                 EncoderQueue& queue);

  /// The rows that the viewer may see, that pass `query.where` and that fit the text. With no
  /// text, all that pass. `query.order` overrides the order of fit.
  Result<Found> search(Connection& connection, const Entity& entity, const Viewer& viewer,
                       std::string_view text, const Query& query);

  /// Blocks until every row so far is embedded, for commands whose answers must repeat exactly.
  void wait_until_embedded();

  /// Whether the index has caught up with the store, so that the same search would find the same.
  bool is_settled();

  /// Lends an entity's words and facet values, as of the last acknowledged write, to those who
  /// read names out of a sentence. `look` must not use the catalogue.
  void consult(std::string_view entity, const std::function<void(const EntityIndex&)>& look);

  WordMeanings& meanings();

  ~Catalogue();

 private:
  struct Parts;
  explicit Catalogue(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace decant
