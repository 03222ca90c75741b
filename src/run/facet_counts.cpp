#include "run/facet_counts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "rows/finder.hpp"
#include "search/row_filter.hpp"
#include "spec/translation/translated.hpp"

namespace decant {

namespace {

/// With more rows than this, the options are those of the first so many, and have no counts.
constexpr int64_t kMostRowsCounted = 300;
constexpr int64_t kMostChildrenCounted = 10 * kMostRowsCounted;
constexpr size_t kMostFacetOptions = 40;

struct FacetColumn {
  std::string argument;
  std::string path;  ///< As a filter names it.
  std::string field;
};

bool is_chosen_value(const Value& chosen, const std::string& folded) {
  const auto is_it = [&](const std::string& one) { return fold(one) == folded; };
  return chosen.is<Record>() ? std::ranges::none_of(chosen["not"].texts(), is_it)
                             : chosen.is_null() || std::ranges::any_of(chosen.texts(), is_it);
}

/// Each row is an id of the searched entity, and then a value for each of `facets`.
Array options_for_facet(const Run& run, const std::vector<Array>& rows,
                        const std::vector<FacetColumn>& facets, size_t wanted, const Record& where,
                        bool is_whole) {
  std::map<std::string, std::set<std::string>> holders;
  Strings values;
  for (const Array& row : rows) {
    bool passes = row[wanted + 1].truthy();
    for (size_t at = 0; at < facets.size() && passes; ++at) {
      passes = at == wanted || where[facets[at].path].is_null() ||
               is_chosen_value(where[facets[at].path], fold(row[at + 1].text()));
    }
    if (passes) {
      std::set<std::string>& ids = holders[fold(row[wanted + 1].text())];
      values.insert(values.end(), ids.empty() ? 1 : 0, row[wanted + 1].text());
      ids.insert(row[0].text());
    }
  }
  std::ranges::stable_sort(values, std::greater(),
                           [&](const std::string& value) { return holders[fold(value)].size(); });
  values.resize(std::min(values.size(), kMostFacetOptions));
  std::ranges::sort(values, {}, [](const std::string& value) { return fold(value); });
  Array options;
  for (const std::string& value : values) {
    const std::string shown =
        facet_in_language(*named(run.shape->input, facets[wanted].argument), value, *run.spec);
    const Record words{{"value", shown}, {"count", holders[fold(value)].size()}};
    options.emplace_back(Record{
        {"value", value}, {"label", is_whole ? run.spec->message("part.facet", words) : shown}});
  }
  return options;
}

/// By the entity that holds them: the searched one, or a child.
std::map<const Entity*, std::vector<FacetColumn>> facets_taken(const Run& run,
                                                               const Entity& entity) {
  std::map<const Entity*, std::vector<FacetColumn>> facets;
  for (const Field& argument : run.shape->input) {
    const Strings path = split(argument.facet, '.');
    const Entity* holder =
        path.size() == 2 && !argument.hidden ? run.spec->entity(path[0]) : nullptr;
    const Field* field = holder ? named(holder->fields, path[1]) : nullptr;
    if (field && field->type.kind == Type::Kind::string && !field->type.list &&
        field->from.kind == Derivation::Kind::none &&
        (holder == &entity || holder->link_to(entity.name)) &&
        has(run.shape->reads, holder->name)) {
      facets[holder].push_back(
          {argument.name, holder == &entity ? field->name : argument.facet, field->name});
    }
  }
  return facets;
}

}  // namespace

Result<Record> facet_options(const Run& run, Connection& connection, const Entity& entity,
                             const Viewer& viewer, std::string_view text, const Query& query,
                             const Found& found) {
  Record options;
  for (const auto& [holder, facets] : facets_taken(run, entity)) {
    Record loose = query.where;
    Strings fields{holder == &entity ? "id" : holder->link_to(entity.name)->name};
    for (const FacetColumn& facet : facets) {
      loose.erase(facet.path);
      fields.push_back(facet.field);
    }
    const Strings ids =
        text.empty()
            ? TRY(Finder(connection, *run.spec, entity, viewer).some("id", loose, kMostRowsCounted))
        : loose.size() == query.where.size()
            ? found.ids
            : TRY(run.catalogue->search(connection, entity, viewer, text, {loose, {}, 0})).ids;
    Record where{{fields[0], ids}};
    for (const auto& [path, wanted] : loose) {
      if (path.starts_with(holder->name + ".")) {
        where.set(path.substr(holder->name.size() + 1), wanted);
      }
    }
    const std::vector<Array> rows = ids.empty()
                                        ? std::vector<Array>()
                                        : TRY(Finder(connection, *run.spec, *holder, viewer)
                                                  .columns(fields, where, kMostChildrenCounted));
    const bool is_whole =
        std::ssize(ids) < (text.empty() ? kMostRowsCounted : int64_t{kMostCandidates}) &&
        std::ssize(rows) < kMostChildrenCounted;
    for (size_t at = 0; at < facets.size(); ++at) {
      options.set(facets[at].argument,
                  options_for_facet(run, rows, facets, at, query.where, is_whole));
    }
  }
  return options;
}

}  // namespace decant
