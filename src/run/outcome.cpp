#include "run/outcome.hpp"

#include "base/text.hpp"

namespace decant {

void Audit::add(const Audit& other) {
  for (const auto list : {&Audit::calls, &Audit::read, &Audit::wrote}) {
    for (const std::string& name : other.*list) {
      if (!has(this->*list, name)) {
        (this->*list).push_back(name);
      }
    }
  }
  rows += other.rows;
  facets.merge(other.facets);
  basis.add(other.basis);
  edits.insert(edits.end(), other.edits.begin(), other.edits.end());
}

void add_entity(ReadSet& read, const Spec& spec, const Entity& entity, Reach reach) {
  read.repeatable = read.repeatable && (!entity.owned || reach.across) && !entity.is_restricted;
  if (has(read.entities, entity.name)) {
    return;
  }
  read.add(entity.name);
  for (const Field& field : entity.fields) {
    if (const Entity* child = spec.entity(field.from.child)) {
      add_entity(read, spec, *child, reach);
    } else if (const Entity* parent = spec.entity(field.type.entity); parent && !parent->owned) {
      add_entity(read, spec, *parent, reach);
    }
  }
  for (const std::string& facet : entity.facets) {
    if (const Entity* child = spec.entity(facet.substr(0, facet.find('.')))) {
      add_entity(read, spec, *child, reach);
    }
  }
}

}  // namespace decant
