// Rows that are told apart by their facets, under the row that they belong to.
#include "base/text.hpp"
#include "resolve/references.hpp"

namespace decant {

namespace {

/// A row that is picked from a list of pink things is wanted in pink. Tells whether it was one.
bool keep_filters(Binding& binding, const Entity& child, const Value& parent) {
  const Situation& situation = binding.sources.situation;
  if (!binding.is_write() || !binding.assumes || situation.last_shape.empty() ||
      situation.screen.empty() || !has(situation.screen[0].ids, parent.text())) {
    return false;
  }
  bool kept = false;
  for (const Field& field : binding.shape.input) {
    const Value& filter = situation.last_args[field.name];
    if (field.facet.starts_with(child.name + ".") && filter.is<std::string>() &&
        std::ranges::count(binding.findings.facets, field.facet, &FacetWord::path) == 0) {
      binding.known.set(field.name, filter);
      binding.out.said.set(field.name, filter);
      kept = true;
    }
  }
  return kept;
}

}  // namespace

const Field* parent_of(const Binding& binding, const Field& child) {
  const Entity& entity = *binding.sources.spec.entity(child.type.entity);
  for (const Field& field : binding.shape.input) {
    if (&field < &child && field.type.entity != entity.name && entity.link_to(field.type.entity)) {
      return &field;
    }
  }
  return nullptr;
}

Result<std::vector<Record>> children_fitting(const Binding& binding, const Field& field,
                                             const Field& link, const Value& parent, Reach reach) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  std::vector<FacetWord> facets = binding.findings.facets;
  std::erase_if(facets, [&](const FacetWord& facet) {
    const auto replaces = [&](const FacetWord& later) {
      return later.from > facet.from && later.path() == facet.path() && !later.refused &&
             is_retracted(binding.sentence, facet);
    };
    const auto argument = std::ranges::find(binding.shape.input, facet.path(), &Field::facet);
    const bool is_given_up =
        argument != binding.shape.input.end() && !facet.refused &&
        has(facet.values, binding.known[argument->name].text()) &&
        std::ranges::count_if(binding.findings.facets, [&](const FacetWord& other) {
          return other.path() == facet.path() && !other.refused && other.values != facet.values;
        }) == 1;
    return !binding.scope.overlaps(facet) || is_given_up ||
           std::ranges::any_of(binding.findings.facets, replaces);
  });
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
  for (const Name& name : binding.findings.names) {
    if (!name.children.empty() && binding.scope.overlaps(name)) {
      where.set("id", name.children);
    }
  }
  return binding.sources.rows(entity, reach).list({where});
}

Result<> bind_child_shown(Binding& binding, const Field& field, const Field& parent, Reach reach) {
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  const auto& screen = binding.sources.situation.screen;
  if (screen.empty() || screen[0].entity != entity.name) {
    return {};
  }
  const RowFinder finder = TRY(RowFinder::of(binding.findings, entity, reach));
  for (const Referent& referent : free_referents(binding, finder, binding.scope)) {
    if (referent.weight() >= 4) {
      settle(binding, field, referent, TRY(finder.resolve(referent)));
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
  const Value of = binding.value_of(parent);
  const auto describes = [&](const FacetWord& facet) {
    return facet.entity == entity.name && binding.scope.overlaps(facet);
  };
  const auto is_code = [](const Name& name) { return !name.children.empty(); };
  const bool filtered = keep_filters(binding, entity, of);
  const bool described = filtered || std::ranges::any_of(binding.findings.facets, describes) ||
                         std::ranges::any_of(binding.findings.names, is_code);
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
  TRY(bind_one(binding, parent, TRY(RowFinder::of(binding.findings, entity, reach))));
  const bool is_unclear =
      !binding.out.unclear.empty() && binding.out.unclear.back().argument == field.name;
  const Value parents =
      is_unclear ? binding.out.unclear.back().candidates : binding.out.said[field.name];
  if (!parents.truthy()) {
    return {};
  }
  const Strings ids = ids_of(TRY(children_fitting(binding, field, link, parents, reach)));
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
