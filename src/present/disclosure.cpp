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

}  // namespace

Strings private_fields(const Record& row, const Spec& spec) {
  const Entity* entity = spec.entity(row["_entity"].text());
  // With no list of facts, a vessel shows every field.
  const bool shows_all = entity && !entity->show.contains("facts") && !row["facts"].is<Array>();
  if (!entity || shows_all || row["_own"].truthy()) {
    return {};
  }
  Strings names;
  for (const Field& field : entity->fields) {
    if (field.name != entity->title && !has(kShownByName, field.name) &&
        !has(entity->expose, field.name) && !is_in_show(*entity, field.name)) {
      names.push_back(field.name);
    }
  }
  return names;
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

Record disclosed(const Record& row, const Spec& spec) {
  Record rest = row;
  for (const std::string& name : private_fields(row, spec)) {
    rest.erase(name);
  }
  return rest;
}

}  // namespace decant
