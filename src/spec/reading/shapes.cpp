// The tree of areas and shapes: names, inherited guards, words and inputs.
#include <fmt/core.h>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "spec/builtin.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

constexpr int kDeepestArea = 8;

Strings keys_of_shape(bool is_area, bool is_connector, bool has_file) {
  Strings keys{"asks",     "label",    "phrase",   "allow",   "data",  "vessels",
               "classify", "triggers", "examples", "compose", "next",  "suggest",
               "counts",   "say",      "shapes",   "across",  "hidden"};
  if (is_area) {
    keys.insert(keys.end(), {"manage"});
  }
  if (!is_area) {
    keys.insert(keys.end(),
                {"effect", "input", "plan", "assemble", "empty", "vessel", "confirm", "address",
                 "footer", "on", "every", "at", "as", "columns", "show", "sets"});
  }
  if (has_file) {
    keys.emplace_back("calls");
  }
  if (is_connector) {
    keys.insert(keys.end(), {"entities", "calls", "settings", "needs"});
  }
  return keys;
}

void read_guard(const Node& node, const Shape& parent, Shape& shape, const Loading& loading) {
  shape.allow = node["allow"] ? narrowed(node["allow"], names_of(loading.spec.personas),
                                         parent.allow, "persona", parent)
                              : parent.allow;
  const Strings& entities = loading.entity_names;
  const bool at_top = parent.name.empty();
  shape.reads = parent.reads;
  shape.writes = parent.writes;
  if (const Node data = node["data"]; data.expect_keys({"read", "write"})) {
    shape.reads =
        narrowed(data["read"], entities, at_top ? entities : parent.reads, "entity", parent);
    shape.writes =
        narrowed(data["write"], entities, at_top ? entities : parent.writes, "entity", parent);
    std::ranges::copy_if(shape.writes, std::back_inserter(shape.reads),
                         [&](const std::string& entity) { return !has(shape.reads, entity); });
  }

  grant_managed_data(node, parent, shape, loading);
  for (const Entity& entity : loading.spec.entities) {
    for (Strings* granted : {&shape.reads, &shape.writes}) {
      if (!entity.folder.empty() && entity.folder == shape.folder && !has(*granted, entity.name)) {
        granted->push_back(entity.name);
      }
    }
  }

  shape.vessels = node["vessels"] ? std::vector<Vessel>() : parent.vessels;
  const Strings all(kVesselNames.begin(), kVesselNames.end());
  Strings inherited;
  for (const Vessel vessel : parent.vessels) {
    inherited.push_back(all[static_cast<size_t>(vessel)]);
  }
  for (const std::string& name : narrowed(node["vessels"], all, inherited, "vessel", parent)) {
    shape.vessels.push_back(static_cast<Vessel>(std::ranges::find(all, name) - all.begin()));
  }
  if (const auto vessel = node["vessel"].choice(all)) {
    shape.vessel = static_cast<Vessel>(*vessel);
    if (!has(shape.vessels, *shape.vessel)) {
      node["vessel"].fault(
          "widens_parent",
          fmt::format("the vessel \"{}\" widens its area's \"vessels\"", all[*vessel]),
          "use one of those, or add it there");
    }
  }
}

void read_input(const Node& node, Shape& shape, const Loading& loading) {
  shape.input = read_fields(node, loading);
  for (const Field& field : shape.input) {
    if (field.type.is_generated()) {
      node[field.name].fault("bad_default",
                             "only an entity's field can be counted, or have a \"template\"",
                             "declare it there, and leave this argument out");
    }
    if (!field.searches.empty()) {
      node[field.name]["searches"].names_one_of(loading.entity_names, "entity");
    }
    if (!field.facet.empty()) {
      Strings facets;
      for (const Entity& entity : loading.spec.entities) {
        for (const Field& stored : entity.fields) {
          facets.push_back(entity.name + "." + stored.name);
        }
      }
      node[field.name]["facet"].names_one_of(facets, "field");
    }
  }
}

/// False if the name is taken, and the shape must be left out.
bool claim_name(const std::string& name, const Node& node, Loading& loading) {
  const Result<bool> plain = matches_pattern(name, "[A-Za-z0-9_-]{1,100}");
  if (!plain || !*plain || name == "-" || name == "pour" || name == "chips") {
    node.fault("bad_name", fmt::format("\"{}\" cannot name a shape or an area", name),
               "use letters, digits, _ and -; \"pour\" and \"chips\" are reserved");
  }
  const auto [first, fresh] = loading.sources.emplace(name, node);
  if (!fresh) {
    node.fault(
        "duplicate_name", fmt::format("duplicate name \"{}\"", name),
        fmt::format("rename it, or the one at {}:{}", first->second.file(), first->second.line()));
  }
  return fresh;
}

Shape read_shape(const Node& node, const Shape& parent, bool is_connector, Loading& loading) {
  Shape shape{.name = node.name(),
              .area = parent.name,
              .settings = parent.settings,
              .folder = parent.folder};
  const bool has_file = loading.area_files.contains(shape.name);
  shape.is_area = is_connector || has_file || node["shapes"] || node["manage"];
  if (node.expect_keys(keys_of_shape(shape.is_area, is_connector, has_file))) {
    shape.asks = node.required_text("asks", "what a visitor wants from it, in a few words");
  }
  shape.label = node["label"].text(shape.asks);
  shape.phrase = node["phrase"].text(shape.label);
  shape.effect = static_cast<Effect>(node["effect"].choice({"read", "write"}).value_or(0));
  read_guard(node, parent, shape, loading);
  read_input(node["input"], shape, loading);
  const bool askable = !runs_by_itself(node) || node["allow"];
  if (!askable) {
    shape.allow.clear();
  }
  const auto is_open = [&](const std::string& persona) {
    return has(loading.open_personas, persona);
  };
  shape.for_owner = parent.for_owner || (shape.is_area && node.file() == "owner.json");
  shape.for_staff = askable && (shape.for_owner || std::ranges::none_of(shape.allow, is_open));
  shape.reach = {node["across"].flag(parent.reach.across),
                 node["hidden"].flag(parent.reach.hidden)};
  read_layout(node, shape);
  shape.classify = node["classify"].flag(askable);
  shape.triggers = node["triggers"].texts();
  for (const Node& example : node["examples"].items()) {
    shape.examples.push_back(read_example(example, shape));
  }
  shape.suggest = read_predicate(node["suggest"], loading);
  shape.counts = node["counts"].text();
  if (const Strings path = split(shape.counts, '.'); node["counts"]) {
    const Entity* entity = path.size() == 2 ? loading.spec.entity(path[0]) : nullptr;
    const Field* field = entity ? named(entity->fields, path[1]) : nullptr;
    if (!field || !entity->owned || field->type.kind != Type::Kind::integer) {
      node["counts"].fault("unknown_name", "this is not an int field of an owned entity",
                           R"(write it as "entity.field")");
    }
  }
  return shape;
}

/// A connector is an area that gets the guard and the data of its mount, and may narrow them.
Shape read_mounted(const Mount& mount, const Shape& parent, Loading& loading) {
  Shape granted{
      .name = mount.line.name(), .settings = mount.settings, .folder = mount.root.folder()};
  read_guard(mount.line, parent, granted, loading);
  Shape area = read_shape(mount.root, granted, true, loading);
  area.name = granted.name;
  area.area = parent.name;
  if (mount.line["label"]) {
    area.label = area.phrase = mount.line["label"].text();
  }
  return area;
}

Strings read_children(const Node& shapes, const Shape& parent, int depth, Loading& loading) {
  Spec& spec = loading.spec;
  Strings names;
  for (const Node& line : shapes.members()) {
    const auto mount = std::ranges::find_if(loading.mounts, [&](const Mount& one) {
      return one.line.name() == line.name() && line["connector"];
    });
    const bool mounted = mount != loading.mounts.end();
    const bool overridden =
        (!parent.folder.empty() || parent.for_owner) && has(loading.own_names, line.name());
    const auto file =
        line["from"] ? loading.area_files.find(line.name()) : loading.area_files.end();
    const bool unread = line["from"] && parent.folder.empty() &&
                        (file == loading.area_files.end() || loading.sources.contains(line.name()));
    if (overridden || unread || (!mounted && parent.folder.empty() && line["connector"])) {
      continue;
    }
    const Node node = mounted                            ? mount->root
                      : file != loading.area_files.end() ? file->second
                                                         : written_out(line);
    const Shape shape =
        mounted ? read_mounted(*mount, parent, loading) : read_shape(node, parent, false, loading);
    if (!claim_name(shape.name, node, loading)) {
      continue;
    }
    names.push_back(shape.name);
    if (!shape.is_area) {
      spec.shape_index[shape.name] = spec.shapes.size();
      spec.shapes.push_back(shape);
      continue;
    }
    if (depth == kDeepestArea + 1) {
      node.fault("too_deep", fmt::format("areas nest more than {} deep", kDeepestArea),
                 "move this area nearer the top");
    }
    const size_t index = spec.area_index[shape.name] = spec.areas.size();
    spec.areas.push_back({shape});
    Strings inside = read_children(node["shapes"], shape, depth + 1, loading);
    spec.areas[index].shapes = std::move(inside);
  }
  return names;
}

}  // namespace

Example read_example(const Node& node, const Shape& shape) {
  const std::string marked = node.text();
  Example example;
  for (size_t at = 0; at < marked.size();) {
    const size_t middle = marked[at] == '[' ? marked.find_first_of("[]", at + 1) : marked.size();
    const bool is_mark = middle < marked.size() && marked.compare(middle, 2, "](") == 0;
    const size_t end = is_mark ? marked.find(')', middle) : std::string::npos;
    if (end == std::string::npos) {
      example.text += marked[at++];
      continue;
    }
    const size_t begin = example.text.size();
    const std::string argument = marked.substr(middle + 2, end - middle - 2);
    example.text += marked.substr(at + 1, middle - at - 1);
    example.marks.push_back({begin, example.text.size(), argument});
    if (!named(shape.input, argument)) {
      node.fault("unknown_name", fmt::format("\"{}\" has no argument \"{}\"", shape.name, argument),
                 suggest_among(argument, names_of(shape.input)));
    }
    at = end + 1;
  }
  return example;
}

Predicate read_predicate(const Node& node, Loading& loading) {
  if (!node) {
    return {};
  }
  const Value value = node.value();
  const auto predicate =
      Predicate::parse(value.is<bool>() ? (value.truthy() ? "true" : "false") : node.text("true"));
  if (!predicate) {
    node.fault("bad_predicate", predicate.error().message,
               "write a condition such as \"identity.email != null\"");
    return {};
  }
  for (const std::string& name : predicate->owned_entities()) {
    if (const Entity* entity = loading.spec.entity(name); !entity || !entity->owned) {
      node.fault("unknown_name", fmt::format("there is no owned entity \"{}\"", name),
                 "name an entity that has \"owned\": true");
    }
  }
  for (const std::string& role : predicate->roles()) {
    if (role != kOwnerRole && !has(loading.spec.roles, role)) {
      node.fault("unknown_name", fmt::format("there is no role \"{}\"", role),
                 "list it in the spec's \"roles\"");
    }
  }
  for (const std::string& name : predicate->trail_names()) {
    loading.spec.remembered.push_back(name);
    loading.trail_questions.emplace_back(name, node);
  }
  return *predicate;
}

void read_shapes(const Node& shapes, Loading& loading) {
  Shape top{.allow = names_of(loading.spec.personas)};
  for (size_t vessel = 0; vessel < kVesselNames.size(); ++vessel) {
    top.vessels.push_back(static_cast<Vessel>(vessel));
  }
  std::ranges::move(read_children(shapes, top, 1, loading), back_inserter(loading.spec.top));
}

Strings narrowed(const Node& node, const Strings& known, const Strings& inherited,
                 const std::string& what, const Shape& parent) {
  Strings names;
  for (const Node& item : node.items()) {
    if (!item.names_one_of(known, what)) {
      continue;
    }
    if (!has(inherited, item.text())) {
      item.fault(
          "widens_parent",
          fmt::format("the {} \"{}\" in \"{}\" widens the area \"{}\": a child can only narrow",
                      what, item.text(), node.name(), parent.name),
          fmt::format("remove it here, or add it to \"{}\"", parent.name));
    }
    names.push_back(item.text());
  }
  return names;
}

}  // namespace decant
