#include "search/catalogue.hpp"

#include "base/text.hpp"
#include "search/indexer.hpp"
#include "search/need.hpp"

namespace decant {

namespace {

constexpr size_t kMostCandidates = 200;
constexpr int64_t kMostFiltered = 500;
constexpr size_t kMostSuggestions = 4;
/// Only a bulk change takes longer to index, and no turn should wait for that.
constexpr Millis kIndexPatience{250};

/// One search with a text, over a locked shelf.
class Search {
 public:
  Search(const Shelf& shelf, const Need& need, Rows rows, const Query& query)
      : shelf_(shelf), need_(need), rows_(std::move(rows)), query_(query) {}

  /// `few_pass`: the filter is likely to leave fewer rows than the text does.
  Result<Found> run(bool few_pass) {
    const std::vector<Need::Fit> fits = need_.candidates(kMostCandidates);
    Strings meeting;
    Strings near;
    for (const Need::Fit& fit : fits) {
      (fit.meets ? meeting : near).push_back(shelf_.rows[fit.slot].id);
    }
    std::vector<Record> rows = few_pass ? std::vector<Record>() : TRY(passing(meeting, query_));
    // The cap may have cut the very rows that the filter wants, so look from the other side.
    const bool starved = meeting.size() == kMostCandidates && !query_.where.empty() &&
                         std::ssize(rows) < query_.offset + query_.limit.value_or(1);
    if (few_pass || starved) {
      auto filtered = TRY(rows_.list({query_.where, query_.order, kMostFiltered}));
      std::erase_if(filtered, [&](const Record& row) { return !fit_of(row).meets; });
      rows = filtered.size() > rows.size() ? std::move(filtered) : std::move(rows);
    }

    Found found = page_of(std::move(rows));
    if (found.total == 0) {
      found.suggestions = TRY(suggest(meeting, near));
    }
    return found;
  }

 private:
  Need::Fit fit_of(const Record& row) const {
    const auto found = shelf_.slots.find(row["id"].text());
    return found == shelf_.slots.end() ? Need::Fit() : need_.fit(found->second);
  }

  Result<std::vector<Record>> passing(const Strings& ids, const Query& query) {
    Query narrowed{query.where, query.order};
    narrowed.where.set("id", ids);
    return ids.empty() ? std::vector<Record>() : rows_.list(narrowed);
  }

  Found page_of(std::vector<Record> rows) const {
    std::vector<std::pair<float, size_t>> ranked;
    float best = 0;
    for (size_t at = 0; at < rows.size(); ++at) {
      best = std::max(best, ranked.emplace_back(fit_of(rows[at]).score, at).first);
    }
    std::erase_if(ranked, [&](const auto& row) { return row.first < best - need_.margin(); });
    if (query_.order.empty()) {
      std::ranges::stable_sort(ranked, std::greater(), &std::pair<float, size_t>::first);
    }
    Found found{.total = std::ssize(ranked)};
    const int64_t end = std::min(found.total, query_.offset + query_.limit.value_or(found.total));
    for (int64_t at = std::max<int64_t>(query_.offset, 0); at < end; ++at) {
      found.items.push_back(std::move(rows[ranked[at].second]));
    }
    return found;
  }

  /// What fits the words but not the filter, or else what is near them, filtered if that can be.
  Result<std::vector<Record>> suggest(const Strings& meeting, const Strings& near) {
    const auto first_of = [](Strings ids) {
      ids.resize(std::min(ids.size(), 5 * kMostSuggestions));
      return ids;
    };
    std::vector<Record> rows = TRY(passing(first_of(meeting), {}));
    for (const Query& query : {query_, Query()}) {
      if (rows.empty()) {
        rows = TRY(passing(first_of(near), query));
      }
    }
    std::ranges::stable_sort(rows, std::greater(),
                             [&](const Record& row) { return fit_of(row).score; });
    rows.resize(std::min(rows.size(), kMostSuggestions));
    return rows;
  }

  const Shelf& shelf_;
  const Need& need_;
  Rows rows_;
  const Query& query_;
};

}  // namespace

struct Catalogue::Parts {
  Parts(std::shared_ptr<const Spec> the_spec, Store& store,
        std::shared_ptr<const Encoder> the_encoder, EncoderQueue& queue)
      : spec(std::move(the_spec)),
        encoder(std::move(the_encoder)),
        embedder(shelves, store, encoder, queue),
        indexer(*spec, shelves, store, embedder) {}

  std::shared_ptr<const Spec> spec;
  std::shared_ptr<const Encoder> encoder;
  std::optional<Thingness> thingness;  ///< Only if some entity is searched.
  Shelves shelves;
  Embedder embedder;
  Indexer indexer;
};

Catalogue::Catalogue(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Catalogue::~Catalogue() = default;

Result<std::shared_ptr<Catalogue>> Catalogue::open(std::shared_ptr<const Spec> spec, Store& store,
                                                   std::shared_ptr<const Encoder> encoder,
                                                   EncoderQueue& queue) {
  auto parts = std::make_unique<Parts>(std::move(spec), store, std::move(encoder), queue);
  const auto is_searched = [](const Entity& entity) { return !entity.search.empty(); };
  if (std::ranges::any_of(parts->spec->entities, is_searched)) {
    parts->thingness.emplace(*parts->encoder);
  }
  TRY(parts->indexer.start());
  return std::shared_ptr<Catalogue>(new Catalogue(std::move(parts)));
}

Result<Found> Catalogue::search(Connection& connection, const Entity& entity, const Viewer& viewer,
                                std::string_view text, const Query& query) {
  Rows rows(connection, *parts_->spec, entity, viewer);
  std::optional<Result<Found>> found;
  if (!trim(text).empty() && entity.search.empty()) {
    return Error{"bad_query", entity.name + " has no `search` fields to look for a text in"};
  }
  if (!trim(text).empty()) {
    consult(entity.name, [&](const Shelf& shelf) {
      const Need need(shelf, text, *parts_->encoder, *parts_->thingness);
      const bool few_pass = (entity.owned && !viewer.reach.across) || query.where.contains("id");
      if (!need.empty()) {
        found = Search(shelf, need, rows, query).run(few_pass);
      }
    });
  }
  if (found) {
    return *std::move(found);
  }
  auto items = TRY(rows.list(query));
  return Found{std::move(items), TRY(rows.count(query.where))};
}

void Catalogue::wait_until_embedded() {
  parts_->indexer.catch_up();
  parts_->embedder.wait_until_idle();
}

void Catalogue::consult(std::string_view entity, const std::function<void(const Shelf&)>& look) {
  parts_->indexer.catch_up(kIndexPatience);
  const std::shared_lock lock(parts_->shelves.mutex);
  const auto found = parts_->shelves.by_entity.find(entity);
  if (found != parts_->shelves.by_entity.end()) {
    look(found->second);
  }
}

}  // namespace decant
