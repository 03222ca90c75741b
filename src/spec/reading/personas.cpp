// Personas: their conditions, which of them staff have, and the rows that each is kept to.
#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/reading/reading.hpp"

namespace decant {
namespace {

/// Of a visitor's identity, trail and rows.
constexpr int kPersonaSwitches = 4;

/// A path that ends in a reference goes on to the one email of the row referred to.
std::string path_to_email(const Node& node, const Entity& entity, const Spec& spec) {
  const Entity* holder = &entity;
  const Field* field = nullptr;
  for (const std::string& name : split(node.text(), '.')) {
    field = holder ? named(holder->fields, name) : nullptr;
    field = field && field->from.kind == Derivation::Kind::none ? field : nullptr;
    holder = field ? spec.entity(field->type.entity) : nullptr;
  }
  const auto is_email = [](const Field& one) { return one.type.kind == Type::Kind::email; };
  if (field && is_email(*field)) {
    return node.text();
  }
  if (holder && std::ranges::count_if(holder->fields, is_email) == 1) {
    return node.text() + "." + std::ranges::find_if(holder->fields, is_email)->name;
  }
  node.fault(
      "unknown_name",
      fmt::format("\"{}\" does not lead from {} to an email", node.text(), entity.name),
      R"(name a field of the type "colleague" or "email", or a path such as "doctor.email")");
  return {};
}

}  // namespace

void read_personas(const Node& personas, Loading& loading) {
  std::vector<Persona>& all = loading.spec.personas;
  for (const Node& node : personas.members()) {
    if (node.expect_keys({"when"}) && !node["when"]) {
      node.required_text("when", "true");
    }
    all.push_back({node.name(), read_predicate(node["when"], loading)});
  }
  if (all.empty() || !all.back().when.always()) {
    all.push_back({"stranger"});
  }
}

Strings personas_of_role(const Spec& spec, std::string_view role) {
  Strings names;
  for (int on = 0; on < 1 << kPersonaSwitches; ++on) {
    const bool signed_in = (on & 1) != 0 || !role.empty();
    const VisitorFacts facts{
        .identity = {{"email", signed_in ? Value("someone@example.invalid") : Value()},
                     {"staff", !role.empty()},
                     {"role", role.empty() ? Value() : Value(role)},
                     {"cookie", on > 0}},
        .trail_length = (on & 2) != 0 ? INT32_MAX : 0,
        .trail_has = [on](std::string_view, std::optional<Millis>) { return (on & 4) != 0; },
        .owns = [on](std::string_view) { return (on & 8) != 0; }};
    for (const Persona& persona : spec.personas) {
      const bool holds = persona.when.holds(facts);
      // With two such facts, one may hold without the other, which no switch here tries.
      const bool varies = persona.when.asks_about_conduct();
      if ((holds || (varies && !persona.when.asks_about_role())) && !has(names, persona.name)) {
        names.push_back(persona.name);
      }
      if (holds && !varies) {
        break;
      }
    }
  }
  return names;
}

void read_restrictions(const std::vector<Node>& entities, Loading& loading) {
  Spec& spec = loading.spec;
  for (size_t at = 0; at < entities.size(); ++at) {
    Entity& entity = spec.entities[at];
    entities[at]["only"].expect_keys(names_of(spec.personas));
    for (const Node& persona : entities[at]["only"].members()) {
      entity.only.set(persona.name(), path_to_email(persona, entity, spec));
      entity.is_restricted = true;
    }
  }
  const auto refers_to_restricted = [&](const Field& field) {
    const Entity* target = spec.entity(field.type.entity);
    return target && target->is_restricted && !field.type.list;
  };
  for (size_t round = 0; round < entities.size(); ++round) {
    for (Entity& entity : spec.entities) {
      entity.is_restricted |= std::ranges::any_of(entity.fields, refers_to_restricted);
    }
  }
}

}  // namespace decant
