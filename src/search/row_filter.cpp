#include "search/row_filter.hpp"

#include <algorithm>
#include <unordered_map>

#include "rows/finder.hpp"

namespace decant {

Result<Strings> RowFilter::ids(Query query) {
  TRY(narrow(query.where));
  Finder finder(connection_, spec_, entity_, viewer_);
  if (rare_ && !query.where.contains("id")) {
    if (auto found = TRY(finder.ids_by_child(query))) {
      return *std::move(found);
    }
  }
  return finder.ids(query);
}

Result<Strings> RowFilter::ids_among(const Strings& candidates, const Query& query) {
  Query narrowed{query.where, query.order};
  narrowed.where.set("id", candidates);
  return candidates.empty() ? Strings()
                            : Finder(connection_, spec_, entity_, viewer_).ids(narrowed);
}

Result<std::vector<Record>> RowFilter::rows(const Strings& ids, Record where) {
  if (ids.empty()) {
    return std::vector<Record>();
  }
  where.set("id", ids);
  auto found = TRY(Rows(connection_, spec_, entity_, viewer_).list({std::move(where)}));
  std::unordered_map<std::string_view, size_t> places;
  for (const std::string& id : ids) {
    places.emplace(id, places.size());
  }
  std::ranges::sort(found, {}, [&](const Record& row) { return places.at(row["id"].text()); });
  return found;
}

Result<Found> RowFilter::page(Query query) {
  Rows all(connection_, spec_, entity_, viewer_);
  if (!rare_) {
    auto items = TRY(all.list(query));
    return Found{std::move(items), TRY(all.count(query.where))};
  }
  Finder finder(connection_, spec_, entity_, viewer_);
  Record where = query.where;
  TRY(narrow(query.where));
  const bool are_few = query.where.contains("id");
  const auto walked = are_few ? std::nullopt : TRY(finder.ids_by_child(query));
  Found found{TRY(rows(walked ? *walked : TRY(finder.ids(query)), where))};
  const int64_t enough = query.offset + std::ssize(found.items) + int64_t{kMostCandidates};
  const bool is_own = std::ranges::none_of(
      where, [](const Record::Entry& member) { return has(member.first, '.'); });
  found.total = are_few || is_own ? TRY(all.count(query.where))
                                  : std::ssize(TRY(finder.some("id", where, enough)));
  return found;
}

Result<> RowFilter::narrow(Record& where) {
  if (!rare_ || where.contains("id")) {
    return {};
  }
  for (const auto& [path, wanted] : Record(where)) {
    auto few = rare_->holders(entity_, path, wanted);
    few = few ? std::move(few) : TRY(by_index(path, wanted));
    if (few) {
      where.set("id", *few);
      break;
    }
  }
  return {};
}

Result<std::optional<Strings>> RowFilter::by_index(const std::string& path, const Value& wanted) {
  const size_t dot = path.find('.');
  const Entity* child = dot == std::string::npos ? nullptr : spec_.entity(path.substr(0, dot));
  const Field* link = child ? child->link_to(entity_.name) : nullptr;
  const std::string field = path.substr(dot + 1);
  if (!link || !is_indexed(*child, field)) {
    return std::nullopt;
  }
  const Viewer anyone{.reach = {.across = true, .hidden = true}};
  Strings parents = TRY(
      Finder(connection_, spec_, *child, anyone).some(link->name, {{field, wanted}}, kFewRows + 1));
  return parents.size() > kFewRows ? std::nullopt : std::optional(std::move(parents));
}

}  // namespace decant
