// Putting shapes into areas: guards and data move up, and the chips that siblings give go.
#include <fmt/core.h>

#include "base/json.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "spec/fault.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

/// The entity of the rows that a shape shows, or of the one row that it is.
std::string entity_shown(const Flat& flat, const Shape& shape, bool each) {
  const Value& answer = flat.old["shapes"][shape.name]["answer"];
  if (!each || is_list_type(answer)) {
    return each == is_list_type(answer) ? base_of(answer) : "";
  }
  for (const auto& [name, type] : members_of(flat, answer)) {
    if (is_list_type(type) && !members_of(flat, type).empty()) {
      return base_of(type);
    }
  }
  return {};
}

/// Whether a sibling gets the same arguments with no chip declared: see present/chips.cpp.
bool is_given_by_sibling(const Flat& flat, const Shape& shape, const Hop& hop,
                         const Shape& target) {
  const std::string entity = entity_shown(flat, shape, hop.each);
  const auto taker = std::ranges::find_if(target.input, [&](const Field& field) {
    return !field.type.list && !entity.empty() && field.type.entity == entity;
  });
  const std::string row_argument = taker == target.input.end() ? "" : taker->name;
  if (hop.each && !hop.args.record().contains(row_argument)) {
    return false;
  }
  return std::ranges::all_of(hop.args.record(), [&](const Record::Entry& argument) {
    const auto& [name, value] = argument;
    const Field* ours = named(shape.input, name);
    const bool kept = ours && value == Value("$" + name) && name != "page" &&
                      type_name(ours->type) == type_name(named(target.input, name)->type);
    const bool of_row =
        name == row_argument && value == Value(hop.each ? "$item.id" : "$answer.id");
    return shape.effect == Effect::read &&
           (of_row || (kept && !(hop.each && name == row_argument)));
  });
}

void drop_sibling_chips(Flat& flat, const Spec& spec, const Shape& shape, const Strings& siblings) {
  Record& shapes = flat.section("shapes");
  Array kept;
  for (size_t i = 0; i < shape.next.size(); ++i) {
    const Hop& hop = shape.next[i];
    const bool words_itself = hop.label.find_first_of("${") != std::string::npos;
    if (hop.shape == shape.name || !has(siblings, hop.shape) || words_itself ||
        !is_given_by_sibling(flat, shape, hop, *spec.shape(hop.shape))) {
      kept.push_back(shapes[shape.name]["next"].array()[i]);
    } else if (!hop.label.empty() && !shapes[hop.shape]["label"].truthy()) {
      shapes.find(hop.shape)->get<Record>()->set("label", hop.label);
    }
  }
  Record& declared = *shapes.find(shape.name)->get<Record>();
  declared.erase("next");
  set_given(declared, "next", kept);
}

/// Those of `all` that any of the shapes has, in order and once each.
template <class Named>
Strings shared_by(const std::vector<Named>& all, const Spec& spec, const Strings& shapes,
                  Strings Shape::* held) {
  Strings names;
  for (const Named& one : all) {
    const auto holds = [&](const std::string& shape) {
      return has(spec.shape(shape)->*held, one.name);
    };
    if (!has(names, one.name) && std::ranges::any_of(shapes, holds)) {
      names.push_back(one.name);
    }
  }
  return names;
}

bool is_everyone(const Spec& spec, const Strings& allow) {
  return std::ranges::all_of(spec.personas,
                             [&](const Persona& one) { return has(allow, one.name); });
}

/// With its label beside its `asks`.
Record declared_shape(const Flat& flat, const std::string& name) {
  const Record& declared = flat.spec["shapes"][name].record();
  Record shape{{"asks", declared["asks"]}};
  set_given(shape, "label", declared["label"]);
  shape.merge(declared);
  return shape;
}

Record make_area(const Flat& flat, const Spec& spec, const std::string& name,
                 const Strings& members) {
  Record area{{"asks", capitalise(name_as_words(name))}};
  const Strings allow = shared_by(spec.personas, spec, members, &Shape::allow);
  if (!is_everyone(spec, allow)) {
    area.set("allow", allow);
  }
  const Strings writes = shared_by(spec.entities, spec, members, &Shape::writes);
  Strings reads = shared_by(spec.entities, spec, members, &Shape::reads);
  std::erase_if(reads, [&](const std::string& entity) { return has(writes, entity); });
  Record data;
  set_given(data, "read", reads);
  set_given(data, "write", writes);
  set_given(area, "data", data);

  Record shapes;
  for (const std::string& member : members) {
    const Shape& loaded = *spec.shape(member);
    Record shape = declared_shape(flat, member);
    shape.erase("data");
    const auto needed = [](const Field& field) { return field.type.required(); };
    if (loaded.allow.size() == allow.size()) {
      shape.erase("allow");
      // What the area's own address pours.
      if (!area.contains("compose") && loaded.effect == Effect::read && loaded.classify &&
          std::ranges::none_of(loaded.input, needed)) {
        area.set("compose", Strings{member});
      }
    }
    shapes.set(member, shape);
  }
  area.set("shapes", shapes);
  return area;
}

}  // namespace

Result<> check_areas(const Value& areas, const Spec& spec) {
  const auto bad = [](const std::string& why) {
    return Error{"bad_usage", "--areas: " + printable(why)};
  };
  if (!areas.is<Record>()) {
    return bad(R"(it must be an object such as {"notes": ["viewNotes", "addNote"]})");
  }
  Strings known;
  std::ranges::transform(spec.shapes, std::back_inserter(known), &Shape::name);
  Strings placed;
  for (const auto& [area, members] : areas.record()) {
    const Result<bool> plain = matches_pattern(area, "(?!(pour|chips|-)$)[A-Za-z0-9_-]{1,100}");
    if (!plain || !*plain || spec.shape(area)) {
      return bad(
          fmt::format("\"{}\" cannot name an area: use letters, digits, _ and -, and a name "
                      "that no shape has",
                      area));
    }
    if (members.array().empty()) {
      return bad(fmt::format("\"{}\" must be an array of shapes' names", area));
    }
    for (const Value& member : members.array()) {
      if (!has(known, member.text())) {
        return bad(fmt::format("there is no shape {}: {}", to_json(member),
                               suggest_among(member.text(), known)));
      }
      if (has(placed, member.text())) {
        return bad(fmt::format("{} is listed twice", to_json(member)));
      }
      placed.push_back(member.text());
    }
  }
  return {};
}

void nest(Flat& flat, const Spec& spec) {
  Strings placed;
  for (const auto& [area, members] : flat.migration.areas) {
    for (const std::string& member : members.strings()) {
      drop_sibling_chips(flat, spec, *spec.shape(member), members.strings());
      placed.push_back(member);
    }
    if (has(spec.remembered, area)) {
      flat.leave("personas",
                 fmt::format("trail.has('{}') now also counts the area of that name", area));
    }
  }
  Record top;
  for (const auto& [area, members] : flat.migration.areas) {
    top.set(area, make_area(flat, spec, area, members.strings()));
  }
  for (const Shape& loaded : spec.shapes) {
    if (!has(placed, loaded.name)) {
      Record shape = declared_shape(flat, loaded.name);
      if (is_everyone(spec, loaded.allow)) {
        shape.erase("allow");
      }
      top.set(loaded.name, shape);
    }
  }
  flat.spec.erase("shapes");
  flat.spec.set("shapes", top);
}

}  // namespace decant
