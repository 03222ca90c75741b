#include "search/indexer.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr int64_t kRowsReadTogether = 1000;
constexpr Millis kRetryAfter{1000};

Rows every_row(Connection& connection, const Spec& spec, const Entity& entity) {
  return {connection, spec, entity, {.reach = {.across = true, .hidden = true}}};
}

bool is_argument(const Spec& spec, const Entity& entity) {
  return std::ranges::any_of(spec.shapes, [&](const Shape& shape) {
    return std::ranges::any_of(shape.input, [&](const Field& field) {
      const Entity* taken = spec.entity(field.type.entity);
      return taken && (taken == &entity || taken->link_to(entity.name));
    });
  });
}

}  // namespace

Strings facet_paths(const Spec& spec) {
  std::set<std::string> paths;
  for (const Entity& entity : spec.entities) {
    for (const std::string& facet : entity.facets) {
      paths.insert(facet.find('.') == std::string::npos ? entity.name + "." + facet : facet);
    }
  }
  for (const Shape& shape : spec.shapes) {
    for (const Field& field : shape.input) {
      paths.insert(field.facet);
    }
  }
  paths.erase("");
  return {paths.begin(), paths.end()};
}

bool is_facet_child(const Spec& spec, const Entity& entity) {
  return std::ranges::any_of(spec.entities, [&](const Entity& parent) {
    return &parent != &entity && std::ranges::any_of(parent.facets, [&](const std::string& facet) {
      return facet.starts_with(entity.name + ".");
    });
  });
}

Indexer::Indexer(const Spec& spec, EntityIndexes& indexes, Store& store, Embedder& embedder)
    : spec_(spec),
      indexes_(indexes),
      store_(store),
      embedder_(embedder),
      facets_(facet_paths(spec)),
      rare_values_(spec) {
  for (const Entity& entity : spec.entities) {
    indexes_.by_entity[entity.name];
    const bool nameable = !entity.title.empty() && !entity.owned && is_argument(spec, entity) &&
                          !is_facet_child(spec, entity);
    if (nameable || !entity.search.empty()) {
      worded_.insert(entity.name);
      followed_.insert(entity.name);
    }
    for (const Field& field : entity.fields) {
      const bool is_facet = !entity.owned && has(facets_, entity.name + "." + field.name);
      if (is_facet) {
        followed_.insert(entity.name);
      }
      if (!field.type.entity.empty() && (is_facet || has(entity.search, field.name))) {
        followed_.insert(field.type.entity);
      }
    }
  }
}

Result<> Indexer::start() {
  subscription_ = store_.subscribe([this](const Change& change) {
    for (const std::string& entity : followed_) {
      if (change.kind != Change::Kind::gap &&
          (change.kind != Change::Kind::row || change.subject != entity)) {
        continue;
      }
      const std::scoped_lock lock(mutex_);
      changed_[entity].insert(change.id);
      if (announced_++ == applied_) {
        behind_since_ = Deadline::Point::clock::now();
      }
      moved_.notify_all();
    }
  });
  Changed all;
  for (const std::string& entity : followed_) {
    all[entity].insert("");
  }
  TRY(store_.read([&](Connection& connection) { return apply(connection, all); }));
  thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
  return {};
}

void Indexer::catch_up() {
  std::unique_lock lock(mutex_);
  const uint64_t wanted = announced_;
  moved_.wait(lock, [&] { return applied_ >= wanted; });
}

bool Indexer::catch_up(Millis patience) {
  std::unique_lock lock(mutex_);
  const uint64_t wanted = announced_;
  return moved_.wait_until(lock, behind_since_ + patience, [&] { return applied_ >= wanted; });
}

void Indexer::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (moved_.wait(lock, stop, [&] { return !changed_.empty(); }) && !stop.stop_requested()) {
    const Changed changed = std::exchange(changed_, {});
    const uint64_t reached = announced_;
    const auto began = Deadline::Point::clock::now();
    lock.unlock();
    const Result<> done = store_.read([&](Connection& reader) { return apply(reader, changed); });
    lock.lock();
    applied_ = reached;
    behind_since_ = began;
    moved_.notify_all();
    if (!done) {
      log_error("index_behind", {{"reason", done.error().message}});
      for (const auto& [entity, ids] : changed) {
        changed_[entity].insert(ids.begin(), ids.end());
      }
      moved_.wait_for(lock, stop, kRetryAfter, [] { return false; });
    }
  }
}

Result<> Indexer::apply(Connection& connection, Changed changed) {
  std::set<std::string> renamed;
  for (const auto& [entity, ids] : changed) {
    auto& titles = titles_[entity];
    if (ids.contains("") && !std::exchange(titles, {}).empty()) {
      renamed.insert(entity);
    }
    for (const std::string& id : ids) {
      const auto before = titles.extract(id);
      if (before && before.mapped() != TRY(title_of(connection, entity, id))) {
        renamed.insert(entity);
      }
    }
  }
  for (const Entity& entity : spec_.entities) {
    const auto is_stale = [&](const Field& field) { return renamed.contains(field.type.entity); };
    const std::set<std::string>& ids = changed[entity.name];
    if (ids.contains("") ||
        (followed_.contains(entity.name) && std::ranges::any_of(entity.fields, is_stale))) {
      TRY(read_all(connection, entity));
      continue;
    }
    for (const std::string& id : ids) {
      TRY(read_one(connection, entity, id));
    }
  }
  return {};
}

Result<> Indexer::read_all(Connection& connection, const Entity& entity) {
  EntityIndex& index = indexes_.by_entity.at(entity.name);
  std::set<std::string> gone;
  for (const auto& [id, slot] : index.slots) {
    gone.insert(id);
  }
  std::map<std::string, EntityIndex::Facet> facets;
  Query query{.order = {"id"}, .limit = kRowsReadTogether};
  for (bool more = true; more;) {
    auto rows = TRY(every_row(connection, spec_, entity).list(query));
    more = std::ssize(rows) == kRowsReadTogether;
    query.where.set("id", more ? Value(Record{{"gt", rows.back()["id"]}}) : Value());
    for (Record& row : rows) {
      gone.erase(row["id"].text());
      TRY(index_row(connection, entity, std::move(row), facets));
    }
  }
  for (const std::string& id : gone) {
    remove_row(entity, id);
  }
  const std::unique_lock lock(indexes_.mutex);
  index.facets = std::move(facets);
  return {};
}

Result<> Indexer::read_one(Connection& connection, const Entity& entity, const std::string& id) {
  const auto row = TRY(every_row(connection, spec_, entity).get(id));
  if (!row) {
    remove_row(entity, id);
    return {};
  }
  std::map<std::string, EntityIndex::Facet> facets;
  TRY(index_row(connection, entity, *row, facets));
  const std::unique_lock lock(indexes_.mutex);
  for (auto& [field, values] : facets) {
    indexes_.by_entity.at(entity.name).facets[field].merge(values);
  }
  return {};
}

Result<> Indexer::index_row(Connection& connection, const Entity& entity, Record row,
                            std::map<std::string, EntityIndex::Facet>& facets) {
  rare_values_.note(entity, row);
  std::map<std::string, std::string> groups;
  for (const Field& field : entity.fields) {
    const bool is_facet = !entity.owned && has(facets_, entity.name + "." + field.name);
    const bool refers = !field.type.entity.empty();
    if (!is_facet && !(refers && has(entity.search, field.name))) {
      continue;
    }
    Strings shown;
    for (const std::string& value : row[field.name].texts()) {
      shown.push_back(refers ? TRY(title_of(connection, field.type.entity, value)) : value);
      if (refers && has(entity.search, field.name)) {
        groups[value] = shown.back();
      }
      const std::string key = is_facet ? join(keys_of(shown.back()), " ") : "";
      if (!key.empty()) {
        ++facets[field.name].try_emplace(key, FacetValue{value}).first->second.rows;
      }
    }
    row.set(field.name, join(shown, ", "));
  }
  if (worded_.contains(entity.name)) {
    Document document = document_of(entity, row);
    for (const auto& [id, title] : groups) {
      document.add_group(id, title);
    }
    const std::unique_lock lock(indexes_.mutex);
    if (indexes_.by_entity.at(entity.name).put(document) && !entity.search.empty()) {
      embedder_.add(entity.name, document);
    }
  }
  return {};
}

void Indexer::remove_row(const Entity& entity, const std::string& id) {
  if (!entity.search.empty()) {
    embedder_.forget(entity.name, id);
  }
  const std::unique_lock lock(indexes_.mutex);
  indexes_.by_entity.at(entity.name).erase(id);
}

Result<std::string> Indexer::title_of(Connection& connection, const std::string& entity,
                                      const std::string& id) {
  auto& titles = titles_[entity];
  if (!titles.contains(id)) {
    const auto row = TRY(every_row(connection, spec_, *spec_.entity(entity)).get(id));
    titles[id] = row ? (*row)["_title"].text() : "";
  }
  return titles[id];
}

}  // namespace decant
