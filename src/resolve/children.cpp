// Rows that are told apart by their facets, under the row that they belong to.
#include "base/text.hpp"
#include "resolve/references.hpp"

namespace decant {

namespace {

/// The children of `parent` that have the facets said, and for the rest those already chosen.
Result<std::vector<Record>> children_fitting(const Binding& binding, const Field& field,
                                             const Field& link, const Value& parent, Reach reach) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  std::vector<FacetWord> facets = binding.findings.facets;
  std::erase_if(facets, [&](const FacetWord& facet) { return !binding.scope.overlaps(facet); });
  const auto chosen =
      TRY(binding.sources.rows(entity, reach).get(binding.known[field.name].text()));
  Record where;
  for (const Field& argument : binding.shape.input) {
    const std::string name = split(argument.facet, '.').back();
    const Value& held =
        chosen && (*chosen)[link.name] == parent ? (*chosen)[name] : binding.known[argument.name];
    if (argument.facet.starts_with(entity.name + ".") && !held.is_null()) {
      where.set(name, held);
    }
  }
  where.merge(facet_filter(facets, entity.name));
  where.set(link.name, parent);
  return binding.sources.rows(entity, reach).list({where});
}

}  // namespace

Result<> bind_child_shown(Binding& binding, const Field& field, const Field& parent, Reach reach) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  const auto& screen = binding.sources.situation.screen;
  if (screen.empty() || screen[0].entity != entity.name) {
    return {};
  }
  const Resolver resolver = TRY(Resolver::of(binding.findings, entity, reach));
  for (const Referent& referent : free_referents(binding, resolver, binding.scope)) {
    if (referent.weight() >= 4) {
      settle(binding, field, referent, TRY(resolver.resolve(referent)));
      const auto row =
          TRY(binding.sources.rows(entity, reach).get(binding.out.said[field.name].text()));
      if (row && binding.known[parent.name].is_null()) {
        binding.out.said.set(parent.name, (*row)[entity.link_to(parent.type.entity)->name]);
      }
      break;
    }
  }
  return {};
}

Result<> bind_child(Binding& binding, const Field& field, const Field& parent, Reach reach) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  const Value said = binding.out.said[parent.name];
  const Value& of = said.is_null() ? binding.known[parent.name] : said;
  const bool described = std::ranges::any_of(binding.findings.facets, [&](const FacetWord& facet) {
    return facet.entity == entity.name && binding.scope.overlaps(facet);
  });
  const bool is_stale =
      !binding.known[field.name].is_null() && (described || of != binding.known[parent.name]);
  std::vector<Record> rows;
  if (described && !of.is_null()) {
    rows = TRY(children_fitting(binding, field, *entity.link_to(parent.type.entity), of, reach));
  }
  if (rows.size() == 1 || is_stale) {
    binding.out.said.set(field.name, rows.size() == 1 ? rows[0]["id"] : Value());
  }
  return {};
}

Result<> bind_lone_child(Binding& binding, const Field& field, const Field& link, Reach reach) {
  Field parent = link;
  parent.name = field.name;
  parent.type.optional = field.type.optional;
  const Entity& entity = *binding.sources.spec.entity(link.type.entity);
  TRY(bind_one(binding, parent, TRY(Resolver::of(binding.findings, entity, reach))));
  const bool is_unclear =
      !binding.out.unclear.empty() && binding.out.unclear.back().argument == field.name;
  const Value parents =
      is_unclear ? binding.out.unclear.back().candidates : binding.out.said[field.name];
  if (!parents.truthy()) {
    return {};
  }
  Strings ids;
  for (const Record& row : TRY(children_fitting(binding, field, link, parents, reach))) {
    ids.push_back(row["id"].text());
  }
  binding.out.said.erase(field.name);
  binding.out.unclear.resize(binding.out.unclear.size() - (is_unclear ? 1 : 0));
  if (ids.size() == 1) {
    binding.out.said.set(field.name, ids[0]);
  } else {
    report(binding, field, binding.scope, {ids});
  }
  return {};
}

}  // namespace decant
