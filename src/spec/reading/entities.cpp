// Entities, and that each field that they name is there.
#include <fmt/core.h>

#include "base/text.hpp"
#include "language/words.hpp"
#include "spec/builtin.hpp"
#include "spec/reading/reading.hpp"
#include "spec/reading/totals.hpp"

namespace decant {

namespace {

/// Each entry is one field, or an array of those that count together.
std::vector<Strings> read_groups(const Node& node, const Strings& fields) {
  std::vector<Strings> groups;
  for (const Node& group : node.items()) {
    for (const Node& field : group.items()) {
      field.names_one_of(fields, "stored field");
    }
    groups.push_back(group.texts());
  }
  return groups;
}

/// Tables and columns do not tell case apart.
void check_distinct(const std::vector<Node>& nodes) {
  Strings seen;
  for (const Node& node : nodes) {
    if (has(seen, lower(node.name()))) {
      node.fault(
          "duplicate_name",
          fmt::format("duplicate name: \"{}\" differs from another only in case", node.name()),
          "rename one of them");
    }
    seen.push_back(lower(node.name()));
  }
}

/// The roles `amount` and `was` are shown as a pair, so both must come from the same child.
void pair_shown_amounts(Entity& entity) {
  const Field* amount = named(entity.fields, entity.show["amount"].text());
  Field* was = named(entity.fields, entity.show["was"].text());
  if (amount && was && amount->from.kind == Derivation::Kind::min && was->from.by.empty() &&
      was->from.child == amount->from.child && was->from.kind != Derivation::Kind::list) {
    was->from.kind = Derivation::Kind::min;
    was->from.by = amount->from.by.empty() ? amount->from.field : amount->from.by;
  }
}

/// A counted field is indexed, since each new row looks up its highest.
void read_generated(const Node& node, Entity& entity) {
  for (const Field& field : entity.fields) {
    if (field.type.fresh == Type::Fresh::next && !has(entity.index, Strings{field.name})) {
      entity.index.push_back({field.name});
    }
    check_references(node["fields"][field.name]["template"], {}, names_of(entity.fields));
  }
}

Entity read_entity(const Node& node, const Loading& loading) {
  check_identifier(node);
  node.expect_keys({"fields", "title",      "search", "facets", "unique", "index", "visible",
                    "owned",  "claim",      "merge",  "show",   "schema", "was",   "open",
                    "expose", "disposable", "totals", "label",  "plural", "only",  "translate"});
  Entity entity{.name = node.name(), .fields = read_fields(node["fields"], loading)};
  check_distinct(node["fields"].members());
  std::erase_if(entity.fields, [](const Field& field) { return field.name == "id"; });

  const Strings all = names_of(entity.fields);
  Strings stored;
  for (const Field& field : entity.fields) {
    if (field.from.kind == Derivation::Kind::none) {
      stored.push_back(field.name);
    }
  }
  for (const char* key : {"title", "search", "claim", "merge"}) {
    for (const Node& field : node[key].items()) {
      field.names_one_of(stored, "stored field");
    }
  }
  entity.title = node["title"].text(has(stored, "name")    ? "name"
                                    : has(stored, "title") ? "title"
                                                           : "");
  entity.search = node["search"].texts();
  entity.facets = node["facets"].texts();
  entity.unique = read_groups(node["unique"], stored);
  entity.index = read_groups(node["index"], stored);
  entity.owned = node["owned"].flag();
  entity.claim = node["claim"].text();
  entity.merge = node["merge"].texts();
  entity.schema = node["schema"].text();
  entity.was = node["was"].text();
  entity.folder = node.folder();
  entity.noun = node["label"].text(name_as_words(entity.name));
  entity.nouns = node["plural"].text(plural(entity.noun));
  for (const Node& field : node["translate"].items()) {
    field.names_one_of(all, "field");
  }
  entity.translate = node["translate"].texts();
  read_generated(node, entity);
  node["visible"].expect_keys(stored);
  entity.visible = node["visible"].value().record();
  node["show"].expect_keys(
      {"subtitle", "text", "image", "amount", "was", "badge", "available", "facts"});
  for (const Node& role : node["show"].members()) {
    for (const Node& field : role.items()) {
      field.names_one_of(all, "field");
    }
  }
  entity.show = node["show"].value().record();
  for (const Node& field : node["expose"].items()) {
    field.names_one_of(all, "field");
  }
  entity.expose = node["expose"].texts();
  entity.open = node["open"].value();
  if (entity.open != Value(false)) {
    node["open"].expect_keys(stored);
  }
  if (node["open"] && !entity.owned) {
    node["open"].fault("not_owned", "only an owned row can be open", "add \"owned\": true");
  }
  if (!entity.claim.empty() && !entity.owned) {
    node["claim"].fault("not_owned", "only an owned row can be claimed", "add \"owned\": true");
  }
  pair_shown_amounts(entity);
  // Rows that are added up at sign-in, and name nobody, are a visitor's work in progress.
  entity.disposable = node["disposable"].flag(!entity.merge.empty() && entity.claim.empty());
  if (node["disposable"] && !entity.owned) {
    node["disposable"].fault("not_owned", "only an owned row goes with its guest",
                             "add \"owned\": true");
  }
  return entity;
}

void check_children(const Node& node, const Entity& entity, const Spec& spec) {
  const auto check = [&](const Node& at, const std::string& path) {
    const Field* field = field_at(spec, entity, path);
    if (!field || field->from.kind != Derivation::Kind::none) {
      at.fault("unknown_name",
               fmt::format("\"{}\" is not a stored field of {} or of a child", path, entity.name),
               fmt::format("a child is an entity with exactly one field of the type \"{}\"",
                           entity.name));
    }
  };
  for (const Node& facet : node["facets"].items()) {
    check(facet, facet.text());
  }
  for (const Field& field : entity.fields) {
    if (field.from.kind != Derivation::Kind::none) {
      check(node["fields"][field.name], field.from.child + "." + field.from.field);
    }
    if (!field.from.by.empty()) {
      check(node["fields"][field.name], field.from.child + "." + field.from.by);
    }
  }
}

}  // namespace

void read_entities(const std::vector<Node>& nodes, Loading& loading) {
  check_distinct(nodes);
  for (const Node& node : nodes) {
    loading.entity_names.push_back(node.name());
  }
  for (const Node& node : nodes) {
    loading.spec.entities.push_back(read_entity(node, loading));
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    check_children(nodes[i], loading.spec.entities[i], loading.spec);
    loading.spec.entities[i].totals = read_totals(nodes[i], loading.spec.entities[i], loading.spec);
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    check_totals_are_flat(nodes[i], loading.spec.entities[i], loading.spec);
  }
}

}  // namespace decant
