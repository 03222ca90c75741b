// Entities and their seeds. `id` is implied now, and `visitorId` becomes `owned`.
#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/json_text.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

const Strings kImpliedFields{"id", "visitorId"};

/// The store indexes a row's id and its owner, and an owned row is unique among its owner's.
Array carry_groups(const Value& groups, bool unique) {
  Array carried;
  for (const Value& group : items_of(groups)) {
    Strings fields = group.is<Array>() ? group.strings() : split(group.text(), ',');
    std::ranges::transform(fields, fields.begin(),
                           [](auto& name) { return std::string(trim(name)); });
    if (unique && has(fields, "id")) {
      continue;
    }
    std::erase_if(fields, [](const std::string& name) { return has(kImpliedFields, name); });
    if (!fields.empty()) {
      carried.push_back(fields.size() == 1 ? Value(fields[0]) : Value(fields));
    }
  }
  return carried;
}

/// Which field plays each role in a vessel, where its name or type leaves little doubt.
Record roles_in(const Record& fields) {
  Record show;
  for (const auto& [name, type] : fields) {
    const std::string words = name_as_words(name);
    const std::string base = is_list_type(type) ? "" : base_of(type);
    const bool pictured = words.starts_with("image") || words.starts_with("photo");
    const char* role = base == "money" && (name == "price" || name == "total") ? "amount"
                       : base == "text"                                        ? "text"
                       : pictured && (base == "url" || base == "string")       ? "image"
                                                                               : "";
    if (*role != '\0' && !show.contains(role)) {
      show.set(role, name);
    }
  }
  return show;
}

Record carry_entity(Flat& flat, const std::string& name, const Value& old) {
  Record fields;
  for (const auto& [field, type] : old["fields"].record()) {
    if (!has(kImpliedFields, field)) {
      fields.set(field, carry_type(flat, type,
                                   base_of(type) != "id" ? ""
                                   : field == "parentId" ? name
                                                         : entity_named_by(flat, field)));
    }
  }
  Record entity;
  set_given(entity, "doc", old["doc"]);
  if (old["fields"].record().contains("visitorId")) {
    entity.set("owned", true);
    for (const Value& group : items_of(old["unique"])) {
      const bool by_owner = to_json(group).find("visitorId") != std::string::npos;
      if (by_owner == carry_groups(Array(1, group), true).empty() && group != Value("id")) {
        flat.leave(fmt::format("entities.{}.unique", name),
                   to_json(group) + (by_owner ? " is no longer enforced"
                                              : " now holds among each visitor's rows only"));
      }
    }
  }
  entity.set("fields", fields);
  set_given(entity, "search", old["embed"]);
  set_given(entity, "unique", carry_groups(old["unique"], true));
  set_given(entity, "index", carry_groups(old["index"], false));
  set_given(entity, "show", roles_in(fields));
  return entity;
}

/// Loosens the field until every row fits it.
void fit_field(Flat& flat, const Spec& spec, const Entity& entity, const Field& field,
               const Record& seeds) {
  Record& declared = *flat.section("entities").find(entity.name)->get<Record>();
  Value& type = *declared.find("fields")->get<Record>()->find(field.name);
  const auto loosen = [&](const Value& looser, const Value& row, const std::string& why) {
    if (type != looser) {
      type = looser;
      flat.leave(fmt::format("entities.{}.{}", entity.name, field.name),
                 fmt::format("is now {}, since in the seed {} {}", to_json(type),
                             to_json(row["id"]), why));
    }
  };
  std::set<std::string> targets;
  for (const Value& row : seeds[field.type.entity].array()) {
    targets.insert(row["id"].text());
  }
  for (const Value& row : seeds[entity.name].array()) {
    const Result<Value> value = coerce(field, row[field.name], spec.business.locale);
    if (!value && value.error().code != "missing") {
      return loosen("json?", row, "it is " + shorten(to_json(row[field.name]), 40));
    }
    if (!value) {
      loosen(optional_type(type), row, "it is absent");
      continue;
    }
    for (const Value& id : field.type.entity.empty() ? Array() : items_of(*value)) {
      if (!targets.contains(id.text())) {
        return loosen(field.type.list ? "id[]?" : "id?", row, "it names no " + field.type.entity);
      }
    }
  }
}

Result<> trim_seed(Flat& flat, const Entity& entity, const Array& rows) {
  std::set<std::string> strays;
  Array trimmed;
  for (const Value& row : rows) {
    Record kept;
    for (const auto& [name, value] : row.record()) {
      if (name == "id" || named(entity.fields, name)) {
        kept.set(name, value);
      } else {
        strays.insert(name);
      }
    }
    trimmed.emplace_back(std::move(kept));
  }
  const std::string path = fmt::format("seed/{}.json", entity.name);
  for (const std::string& name : strays) {
    flat.leave(path, name == "visitorId"
                         ? "its rows now belong to no visitor"
                         : fmt::format("\"{}\" is no field, and was taken out", name));
  }
  return strays.empty() ? Result<>() : flat.put(path, lay_out_json(trimmed));
}

}  // namespace

void carry_entities(Flat& flat) {
  for (const auto& [name, old] : flat.old["entities"].record()) {
    flat.section("entities").set(name, carry_entity(flat, name, old));
  }
}

Result<> carry_seeds(Flat& flat, const Spec& spec) {
  Record seeds;
  for (const Entity& entity : spec.entities) {
    if (const Path file = flat.folder / "seed" / (entity.name + ".json"); exists(file)) {
      const Result<Value> rows = parse_json(TRY(read_text(file)), JsonComments::allow);
      if (!rows) {
        return Error{"bad_seed", fmt::format("{}: {}", file.string(), rows.error().message)};
      }
      seeds.set(entity.name, *rows);
    }
  }
  for (const Entity& entity : spec.entities) {
    for (const Field& field : entity.fields) {
      fit_field(flat, spec, entity, field, seeds);
    }
    TRY(trim_seed(flat, entity, seeds[entity.name].array()));
  }
  return {};
}

}  // namespace decant
