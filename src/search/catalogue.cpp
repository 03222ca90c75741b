#include "search/catalogue.hpp"

#include "base/text.hpp"
#include "search/codes.hpp"
#include "search/indexer.hpp"
#include "search/need.hpp"
#include "search/row_filter.hpp"

namespace decant {

namespace {

constexpr int64_t kMostFiltered = 500;
constexpr size_t kMostSuggestions = 4;
constexpr size_t kMostCodesTried = 3;
/// Only a bulk change takes longer to index, and no turn should wait for that.
constexpr Millis kIndexPatience{250};

/// One search with a text, over a locked index.
class Search {
 public:
  Search(const EntityIndex& index, const Need& need, RowFilter& filter, const Query& query)
      : index_(index), need_(need), filter_(filter), query_(query) {}

  /// `few_pass`: the filter is likely to leave fewer rows than the text does.
  Result<Found> run(bool few_pass) {
    const std::vector<Need::Fit> fits = need_.candidates(kMostCandidates);
    Strings meeting;
    Strings near;
    for (const Need::Fit& fit : fits) {
      (fit.meets ? meeting : near).push_back(index_.rows[fit.slot].id);
    }
    Strings ids = few_pass ? Strings() : TRY(filter_.ids_among(meeting, query_));
    // The cap may have cut the very rows that the filter wants, so look from the other side.
    const bool starved = meeting.size() == kMostCandidates && !query_.where.empty() &&
                         std::ssize(ids) < query_.offset + query_.limit.value_or(1);
    if (few_pass || starved) {
      Strings filtered = TRY(filter_.ids({query_.where, query_.order, kMostFiltered}));
      std::erase_if(filtered, [&](const std::string& id) { return !fit_of(id).meets; });
      ids = filtered.size() > ids.size() ? std::move(filtered) : std::move(ids);
    }

    Found found = TRY(page_of(std::move(ids)));
    if (found.total == 0) {
      found.suggestions = TRY(suggest(meeting, near));
    }
    return found;
  }

 private:
  Need::Fit fit_of(const std::string& id) const {
    const auto found = index_.slots.find(id);
    return found == index_.slots.end() ? Need::Fit() : need_.fit(found->second);
  }

  Result<Found> page_of(Strings ids) {
    std::vector<std::pair<float, size_t>> ranked;
    float best = 0;
    for (size_t at = 0; at < ids.size(); ++at) {
      best = std::max(best, ranked.emplace_back(fit_of(ids[at]).score, at).first);
    }
    std::erase_if(ranked, [&](const auto& row) { return row.first < best - need_.margin(); });
    if (query_.order.empty()) {
      std::ranges::stable_sort(ranked, std::greater(), &std::pair<float, size_t>::first);
    }
    const int64_t total = std::ssize(ranked);
    const int64_t end = std::min(total, query_.offset + query_.limit.value_or(total));
    Strings shown;
    for (int64_t at = std::max<int64_t>(query_.offset, 0); at < end; ++at) {
      shown.push_back(ids[ranked[at].second]);
    }
    Found found{TRY(filter_.rows(shown, query_.where)), total};
    for (const auto& [score, at] : ranked) {
      found.ids.push_back(std::move(ids[at]));
    }
    return found;
  }

  /// What fits the words but not the filter, or else what is near them, filtered if that can be.
  Result<std::vector<Record>> suggest(const Strings& meeting, const Strings& near) {
    for (auto [ids, query] : {std::pair(meeting, Query()), {near, query_}, {near, Query()}}) {
      ids.resize(std::min(ids.size(), 5 * kMostSuggestions));
      ids = TRY(filter_.ids_among(ids, query));
      if (!ids.empty()) {
        std::ranges::stable_sort(ids, std::greater(),
                                 [&](const std::string& id) { return fit_of(id).score; });
        ids.resize(std::min(ids.size(), kMostSuggestions));
        return filter_.rows(ids, query.where);
      }
    }
    return std::vector<Record>();
  }

  const EntityIndex& index_;
  const Need& need_;
  RowFilter& filter_;
  const Query& query_;
};

/// The rows that have the first code in the text that any row has.
Result<Strings> rows_coded_in(std::string_view text, Connection& connection, const Spec& spec,
                              const Entity& entity, const Viewer& viewer) {
  Strings codes = split(text, ' ');
  for (std::string& code : codes) {
    code.erase(code.find_last_not_of(",.;!?") + 1);
  }
  std::erase_if(codes, [](const std::string& code) { return !looks_like_code(code); });
  codes.resize(std::min(codes.size(), kMostCodesTried));
  for (const std::string& code : codes) {
    if (auto ids = TRY(rows_with_code(connection, spec, entity, viewer, code)).ids; !ids.empty()) {
      return ids;
    }
  }
  return Strings();
}

}  // namespace

struct Catalogue::Parts {
  Parts(std::shared_ptr<const Spec> the_spec, Store& store,
        std::shared_ptr<const Encoder> the_encoder, EncoderQueue& queue)
      : spec(std::move(the_spec)),
        encoder(std::move(the_encoder)),
        embedder(indexes, store, encoder, queue),
        indexer(*spec, indexes, store, embedder) {}

  std::shared_ptr<const Spec> spec;
  std::shared_ptr<const Encoder> encoder;
  std::optional<ObjectAxis> objects;  ///< Only if some entity is searched.
  WordMeanings meanings{*encoder};
  EntityIndexes indexes;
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
    parts->objects.emplace(*parts->encoder);
  }
  TRY(parts->indexer.start());
  return std::shared_ptr<Catalogue>(new Catalogue(std::move(parts)));
}

Result<Found> Catalogue::search(Connection& connection, const Entity& entity, const Viewer& viewer,
                                std::string_view text, const Query& query) {
  const bool has_text = !trim(text).empty();
  if (has_text && entity.search.empty()) {
    return Error{"bad_query", entity.name + " has no `search` fields to look for a text in"};
  }
  if (entity.search.empty()) {
    return RowFilter(connection, *parts_->spec, entity, viewer, nullptr).page(query);
  }
  if (const Strings coded = TRY(rows_coded_in(text, connection, *parts_->spec, entity, viewer));
      !coded.empty() && !query.where.contains("id")) {
    Query narrowed = query;
    narrowed.where.set("id", coded);
    return RowFilter(connection, *parts_->spec, entity, viewer, nullptr).page(narrowed);
  }
  const bool is_current = parts_->indexer.catch_up(kIndexPatience);
  std::shared_lock lock(parts_->indexes.mutex);
  const EntityIndex& index = parts_->indexes.by_entity.at(entity.name);
  const bool takes_short_cuts = is_current && !entity.owned && index.slots.size() > kFewRows;
  RowFilter filter(connection, *parts_->spec, entity, viewer,
                   takes_short_cuts ? &parts_->indexer.rare_values() : nullptr);
  if (has_text) {
    QueryTerms terms = read_query(index, text, *parts_->encoder);
    // With only exclusions, the rows are whichever pass the filter, in its order.
    const bool few_pass = (entity.owned && !viewer.reach.across) || query.where.contains("id") ||
                          terms.wanted.empty();
    if (!terms.wanted.empty() || !terms.unwanted.empty()) {
      const Need need(index, std::move(terms), parts_->meanings, *parts_->objects);
      return Search(index, need, filter, query).run(few_pass);
    }
  }
  lock.unlock();
  return filter.page(query);
}

WordMeanings& Catalogue::meanings() {
  return parts_->meanings;
}

void Catalogue::wait_until_embedded() {
  parts_->indexer.catch_up();
  parts_->embedder.wait_until_idle();
}

bool Catalogue::is_settled() {
  return parts_->indexer.catch_up(kIndexPatience) && parts_->embedder.is_idle();
}

void Catalogue::consult(std::string_view entity,
                        const std::function<void(const EntityIndex&)>& look) {
  parts_->indexer.catch_up(kIndexPatience);
  const std::shared_lock lock(parts_->indexes.mutex);
  const auto found = parts_->indexes.by_entity.find(entity);
  if (found != parts_->indexes.by_entity.end()) {
    look(found->second);
  }
}

}  // namespace decant
