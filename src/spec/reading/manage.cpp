// An area's `manage`: which entities, which of their fields, and who may do what.
#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/reading/managed_shapes.hpp"

namespace decant {
namespace {

constexpr size_t kMostColumns = 6;

/// A verb is open only to those who may use the verbs that it needs. If an author replaces one of
/// those, it is left out, since it would get round their checks.
const std::multimap<Managed::Verb, Managed::Verb> kNeededVerbs{
    {Managed::Verb::history, Managed::Verb::show},
    {Managed::Verb::edit_many, Managed::Verb::edit},
    {Managed::Verb::remove_many, Managed::Verb::remove},
    {Managed::Verb::import, Managed::Verb::add},
    {Managed::Verb::import, Managed::Verb::edit}};

struct ManageEntry {
  std::string entity;
  Node node;  ///< Its options, or only its name.
};

/// A list of names, an object of options by name, or a list of both.
std::vector<ManageEntry> entries_in(const Node& manage) {
  std::vector<ManageEntry> entries;
  for (const Node& item : manage.items()) {
    if (!item.is_object()) {
      entries.push_back({item.text(), item});
      continue;
    }
    for (const Node& member : item.members()) {
      entries.push_back({member.name(), member});
    }
  }
  return entries;
}

bool is_editable(const Field& field) {
  return field.from.kind == Derivation::Kind::none && !field.type.is_generated();
}

Strings fields_named(const Node& node, const Strings& known) {
  Strings names;
  for (const Node& item : node.items()) {
    if (item.names_one_of(known, "such field as") && !has(names, item.text())) {
      names.push_back(item.text());
    }
  }
  return names;
}

Strings usual_columns(const Entity& entity, const Strings& shown) {
  using enum Type::Kind;
  Strings columns(has(shown, entity.title) ? 1 : 0, entity.title);
  for (const bool fits_a_line : {true, false}) {
    for (const std::string& name : shown) {
      const Type& type = named(entity.fields, name)->type;
      const bool is_short = !type.list && !has(std::array{text, json, record, url}, type.kind);
      if (is_short == fits_a_line && !has(columns, name) &&
          columns.size() < (is_short ? kMostColumns : 3)) {
        columns.push_back(name);
      }
    }
  }
  return columns.empty() ? Strings{"id"} : columns;
}

/// A row needs a name to be spoken of and searched for, and an import looks it up by that.
void give_title(Entity& entity) {
  const auto could_name = [](const Field& field) {
    return field.type.kind == Type::Kind::string && !field.type.list && !field.type.optional &&
           field.type.fallback.is_null();
  };
  if (const auto first = std::ranges::find_if(entity.fields, could_name);
      entity.title.empty() && first != entity.fields.end()) {
    entity.title = first->name;
  }
  const Field* title = named(entity.fields, entity.title);
  if (title && could_name(*title) && !has(entity.index, Strings{title->name}) &&
      !has(entity.unique, Strings{title->name})) {
    entity.index.push_back({title->name});
  }
}

Management read_management(const Node& node, const Entity& entity, const Area& area,
                           Loading& loading) {
  if (!node.is_text()) {
    node.expect_keys({"fields", "columns", "rule", "allow", "id"});
  }
  Management made{entity, {.entity = entity.name}};
  Managed& common = made.common;
  Strings editable;
  for (const Field& field : entity.fields) {
    if (is_editable(field)) {
      editable.push_back(field.name);
    }
  }
  Strings known = names_of(entity.fields);
  known.emplace_back("id");
  common.fields = node["fields"] ? fields_named(node["fields"], editable) : editable;
  made.columns = fields_named(node["columns"], known);
  for (const Field& field : entity.fields) {
    if (!node["fields"] || has(common.fields, field.name) || has(made.columns, field.name) ||
        field.name == entity.title) {
      common.shown.push_back(field.name);
    }
  }
  made.columns = made.columns.empty() ? usual_columns(entity, common.shown) : made.columns;
  if (node["id"]) {
    made.id = read_field(node["id"], loading);
  }
  if (node["rule"]) {
    find_call(node["rule"], area, loading);
    const Call* rule = loading.spec.call(common.rule = node["rule"].text());
    if (!rule || rule->kind != Call::Kind::lua) {
      node["rule"].fault("unknown_name", fmt::format("there is no Lua call \"{}\"", common.rule),
                         fmt::format("write calls/{}.lua", common.rule));
    }
  }
  node["allow"].expect_keys(kManagedVerbs);
  return made;
}

Strings personas_for(const Node& allow, Managed::Verb verb, const Area& area, const Spec& spec) {
  using enum Managed::Verb;
  const Node own = allow[kManagedVerbs[static_cast<size_t>(verb)]];
  Strings personas =
      own ? narrowed(own, names_of(spec.personas), area.allow, "persona", area) : area.allow;
  for (auto [need, end] = kNeededVerbs.equal_range(verb); need != end; ++need) {
    const Strings may = personas_for(allow, need->second, area, spec);
    std::erase_if(personas, [&](const std::string& persona) { return !has(may, persona); });
  }
  // A file is matched against every row, which would tell of those that a persona may not see.
  std::erase_if(personas, [&](const std::string& persona) {
    return verb == import && std::ranges::any_of(spec.entities, [&](const Entity& entity) {
             return entity.only.contains(persona);
           });
  });
  return personas;
}

bool can_have(const Management& management, Managed::Verb verb, const Area& area) {
  using enum Managed::Verb;
  const Entity& entity = management.entity;
  const Managed& common = management.common;
  if (verb < add) {
    return verb != history || area.for_staff;
  }
  const auto is_lacking = [&](const Field& field) {
    return field.type.required() && !has(common.fields, field.name);
  };
  const bool can_add = !common.rule.empty() || std::ranges::none_of(entity.fields, is_lacking);
  const bool is_removal = verb == remove || verb == remove_many;
  return has(area.writes, entity.name) && entity.totals.empty() && (verb != add || can_add) &&
         (is_removal || !common.fields.empty()) &&
         (verb != import || (area.for_staff && !entity.owned));
}

/// Nothing is added where the area has a shape of that name already. If the name is taken
/// elsewhere, the area's name goes before it. Tells whether it was added.
bool place_shape(Shape shape, std::string name, const Node& node, Loading& loading) {
  Spec& spec = loading.spec;
  for (const Shape* taken = spec.shape(name); taken; taken = spec.shape(name)) {
    if (!taken->managed && !taken->is_area && spec.inside(*taken, shape.area)) {
      return false;
    }
    name = shape.area + capitalise(name);
  }
  shape.name = name;
  loading.sources.emplace(name, node);
  spec.areas[spec.area_index.at(shape.area)].shapes.push_back(name);
  spec.shape_index[name] = spec.shapes.size();
  spec.shapes.push_back(std::move(shape));
  return true;
}

void add_shapes_for(const Node& node, const Entity& entity, const Area& area, Loading& loading) {
  const Management management = read_management(node, entity, area, loading);
  std::vector<Managed::Verb> made;
  for (size_t at = 0; at < kManagedVerbs.size(); ++at) {
    const auto verb = static_cast<Managed::Verb>(at);
    const auto [first, last] = kNeededVerbs.equal_range(verb);
    Shape shape = managed_shape(management, verb, area);
    shape.allow = personas_for(node["allow"], verb, area, loading.spec);
    if (!shape.allow.empty() && can_have(management, verb, area) &&
        std::all_of(first, last, [&](const auto& need) { return has(made, need.second); }) &&
        place_shape(std::move(shape), kManagedVerbs[at] + capitalise(entity.name), node, loading)) {
      made.push_back(verb);
    }
  }
}

/// A row's page shows its children, though the area may only read them.
void add_child_lists(const ManageEntry& entry, const Strings& managed, const Area& area,
                     Loading& loading) {
  for (const Entity& child : loading.spec.entities) {
    const auto lists_it = [&](const Shape& shape) {
      return shape.area == area.name && shape.is(Managed::Verb::list) &&
             shape.managed->entity == child.name;
    };
    if (child.link_to(entry.entity) && has(area.reads, child.name) && !has(managed, child.name) &&
        std::ranges::none_of(loading.spec.shapes, lists_it)) {
      const Strings shown = names_of(child.fields);
      Shape list = managed_shape(
          {child, {.entity = child.name, .shown = shown}, usual_columns(child, shown)},
          Managed::Verb::list, area);
      list.suggest = *Predicate::parse("false");
      list.allow = personas_for(entry.node["allow"], Managed::Verb::show, area, loading.spec);
      place_shape(std::move(list),
                  "list" + capitalise(child.name) + "Of" + capitalise(entry.entity), entry.node,
                  loading);
    }
  }
}

void read_area_management(const Area& area, Loading& loading) {
  Spec& spec = loading.spec;
  const std::vector<ManageEntry> entries = entries_in(loading.sources.at(area.name)["manage"]);
  Strings managed;
  for (const auto& [name, node] : entries) {
    Entity* entity = named(spec.entities, name);
    if (!entity) {
      node.fault("unknown_name", fmt::format("there is no entity \"{}\"", name),
                 suggest_among(name, loading.entity_names));
      continue;
    }
    if (has(managed, name)) {
      node.fault("duplicate_name", fmt::format("duplicate name \"{}\" in \"manage\"", name),
                 "remove one");
      continue;
    }
    if (!has(area.reads, name)) {
      node.fault(
          "outside_data",
          fmt::format("\"{}\" would manage \"{}\", which is outside its data", area.name, name),
          fmt::format(R"(add it to "data": {{"write": […]}} of "{}" and of the areas around it)",
                      area.name));
      continue;
    }
    managed.push_back(name);
    entity->is_managed = true;
    give_title(*entity);
    add_shapes_for(node, *entity, area, loading);
  }
  for (const ManageEntry& entry : entries) {
    if (has(managed, entry.entity)) {
      add_child_lists(entry, managed, area, loading);
    }
  }
}

}  // namespace

void grant_managed_data(const Node& node, const Shape& parent, Shape& area,
                        const Loading& loading) {
  if (node["data"] || !parent.name.empty()) {
    return;
  }
  for (const ManageEntry& entry : entries_in(node["manage"])) {
    if (const Entity* entity = loading.spec.entity(entry.entity)) {
      area.writes.push_back(entity->name);
      Strings readable{entity->name};
      std::ranges::transform(entity->fields, std::back_inserter(readable),
                             [](const Field& field) { return field.type.entity; });
      std::ranges::copy_if(readable, std::back_inserter(area.reads), [&](const std::string& name) {
        return !name.empty() && !has(area.reads, name);
      });
    }
  }
}

void read_managed(Loading& loading) {
  for (const Area& area : loading.spec.areas) {
    read_area_management(area, loading);
  }
}

}  // namespace decant
