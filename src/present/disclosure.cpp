#include "present/disclosure.hpp"

#include <array>

#include "base/text.hpp"
#include "pour/withheld.hpp"

namespace decant {

namespace {

/// A field of one of these names shows in a vessel with no word from the spec.
constexpr std::array<std::string_view, 12> kShownByName{"title", "subtitle", "text",   "image",
                                                        "href",  "amount",   "was",    "badge",
                                                        "facts", "items",    "events", "available"};

bool is_in_show(const Entity& entity, const Value& name) {
  return std::ranges::any_of(entity.show, [&](const auto& role) {
    return role.second == name || has(role.second.array(), name);
  });
}

/// With no list of facts, a vessel that shows a row's facts shows every field.
bool has_every_field_as_a_fact(const Record& row, const Spec& spec) {
  const Entity* entity = spec.entity(row["_entity"].text());
  return entity && !entity->show.contains("facts") && !row["facts"].is<Array>();
}

/// None for the viewer's own row, or for a record that is no row.
Strings private_fields(const Record& row, const Spec& spec) {
  const Entity* entity = spec.entity(row["_entity"].text());
  if (!entity || row["_own"].truthy()) {
    return {};
  }
  Strings names;
  for (const Field& field : entity->fields) {
    if (!is_declared_public(*entity, field.name)) {
      names.push_back(field.name);
    }
  }
  return names;
}

}  // namespace

bool is_declared_public(const Entity& entity, const std::string& field) {
  return field == entity.title || has(kShownByName, field) || has(entity.expose, field) ||
         is_in_show(entity, field);
}

void withhold_private_fields(Value& value, const Spec& spec, const Strings& needed) {
  if (auto* items = value.get<Array>()) {
    for (Value& item : *items) {
      withhold_private_fields(item, spec);
    }
  }
  auto* record = value.get<Record>();
  if (!record) {
    return;
  }
  Strings nested;
  for (const auto& [name, member] : *record) {
    if (member.is<Record>() || member.is<Array>()) {
      nested.push_back(name);
    }
  }
  for (const std::string& name : nested) {
    withhold_private_fields(*record->find(name), spec);
  }
  Strings names = private_fields(*record, spec);
  std::erase_if(names, [&](const std::string& name) { return has(needed, name); });
  if (!names.empty()) {
    record->set(kWithheld, names);
  }
}

Value with_facts_shown(Value row, const Spec& spec) {
  if (has_every_field_as_a_fact(row.record(), spec)) {
    row.get<Record>()->erase(kWithheld);
  }
  return row;
}

Record disclosed(const Record& row, const Spec& spec) {
  if (has_every_field_as_a_fact(row, spec)) {
    return row;
  }
  Record rest = row;
  for (const std::string& name : private_fields(row, spec)) {
    rest.erase(name);
  }
  return rest;
}

}  // namespace decant
