#include "search/rare_values.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "spec/builtin.hpp"

namespace decant {

RareValues::RareValues(const Spec& spec) {
  for (const Entity& entity : spec.entities) {
    for (const std::string& path : entity.facets) {
      const size_t dot = path.find('.');
      const Entity& source = dot == std::string::npos ? entity : *spec.entity(path.substr(0, dot));
      const Field& field = *field_at(spec, entity, path);
      if (field.type.kind == Type::Kind::string && !field.type.list && !source.owned) {
        facets_.push_back({entity.name, path, source.name, field.name,
                           dot == std::string::npos ? "id" : source.link_to(entity.name)->name});
      }
    }
  }
}

void RareValues::note(const Entity& entity, const Record& row) {
  const std::scoped_lock lock(mutex_);
  for (Facet& facet : facets_) {
    if (facet.source == entity.name && row[facet.field].is<std::string>()) {
      std::set<std::string>& ids = facet.holders[fold(row[facet.field].text())];
      if (ids.size() <= kFewRows) {
        ids.insert(row[facet.link].text());
      }
    }
  }
}

std::optional<Strings> RareValues::holders(const Entity& entity, const std::string& path,
                                           const Value& wanted) const {
  const std::scoped_lock lock(mutex_);
  const auto facet = std::ranges::find_if(
      facets_, [&](const Facet& each) { return each.entity == entity.name && each.path == path; });
  if (facet == facets_.end()) {
    return std::nullopt;
  }
  Strings all;
  for (const Value& value : wanted.is<Array>() ? wanted.array() : Array(1, wanted)) {
    const auto found = facet->holders.find(fold(value.text()));
    const size_t more = found == facet->holders.end() ? 0 : found->second.size();
    if (!value.is<std::string>() || all.size() + more > kFewRows) {
      return std::nullopt;
    }
    if (more > 0) {
      all.insert(all.end(), found->second.begin(), found->second.end());
    }
  }
  return all;
}

}  // namespace decant
