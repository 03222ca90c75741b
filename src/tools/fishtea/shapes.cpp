// One flat shape as a nested one: its arguments, plan, answer and chips.
#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/fishtea/flat.hpp"
#include "tools/fishtea/flat_shape.hpp"

namespace decant {

namespace {

/// The flat format's rule for a shape that names no vessel.
std::string implied_vessel(const Flat& flat, const Value& answer) {
  constexpr size_t kSmallRecord = 4;
  const Record members = members_of(flat, answer);
  if (is_list_type(answer)) {
    return "list";
  }
  if (members.contains("left") && members.contains("right") && members.contains("facets")) {
    return "compare";
  }
  if (members.contains("events") || (members.contains("ok") && members.size() <= kSmallRecord)) {
    return members.contains("events") ? "timeline" : "receipt";
  }
  const auto holds_list = [](const auto& member) { return is_list_type(member.second); };
  return members.empty() ? "" : std::ranges::any_of(members, holds_list) ? "detail" : "card";
}

Strings carry_allow(Flat& flat, const std::string& where, const Value& allow) {
  const Record& personas = flat.old["personas"].record();
  Strings known = personas.empty() ? Strings{"stranger"} : Strings();
  for (const auto& [name, persona] : personas) {
    known.push_back(name);
  }
  const Strings given = Value(items_of(allow)).strings();
  if (allow.is_null() || has(given, "*")) {
    return known;
  }
  for (const std::string& name : given) {
    if (!has(known, name)) {
      flat.leave(where + ".allow", fmt::format("there is no persona \"{}\"", name));
    }
  }
  std::erase_if(known, [&](const std::string& name) { return !has(given, name); });
  return known;
}

Record data_of(const Flat& flat, const Record& shape, const Value& answer) {
  Touched all;
  for (const Value& step : shape["plan"].array()) {
    if (const auto call = flat.touched.find(step["call"].text()); call != flat.touched.end()) {
      all.read.insert(call->second.read.begin(), call->second.read.end());
      (shape["effect"].truthy() ? all.written : all.read)
          .insert(call->second.written.begin(), call->second.written.end());
    }
  }
  for (const auto& [name, type] : shape["input"].record()) {
    all.read.insert(base_of(type));
  }
  all.read.insert(base_of(answer));
  Strings read;
  Strings written;
  for (const auto& [name, entity] : flat.old["entities"].record()) {
    if (all.written.contains(name) || (all.read.contains(name) && !has(kTypeNames, name))) {
      (all.written.contains(name) ? written : read).push_back(name);
    }
  }
  Record data;
  set_given(data, "read", read);
  set_given(data, "write", written);
  return data;
}

Record carry_shape(Flat& flat, const std::string& name, const Value& old) {
  const std::string where = "shapes." + name;
  const bool writes = old["effect"].truthy() && old["effect"] != Value("read");
  const std::string vessel = old["vessel"] == Value("confirm") ? "receipt"
                             : old["vessel"].truthy()          ? old["vessel"].text()
                             : writes                          ? ""
                                      : implied_vessel(flat, old["answer"]);
  FlatShape from(flat, name, vessel);
  const Strings asks = Value(items_of(old["asks"])).strings();
  Record shape{{"asks", asks.empty() ? capitalise(name_as_words(name)) : asks[0]}};
  set_given(shape, "doc", old["doc"]);
  set_given(shape, "phrase", from.phrase());
  set_given(shape, "effect", writes ? "write" : "");
  shape.set("allow", carry_allow(flat, where, old["allow"]));
  set_given(shape, "classify", old["classify"]);
  set_given(shape, "triggers", old["triggers"]);
  set_given(shape, "examples", Strings(asks.begin() + (asks.empty() ? 0 : 1), asks.end()));
  set_given(shape, "input", from.input());
  set_given(shape, "plan", from.plan());
  set_given(shape, "assemble", from.assemble());
  if (!shape.contains("plan") &&
      (writes || (!shape.contains("assemble") && !old["compose"].truthy()))) {
    plan_as_todo(flat, name, shape, "its shape had no plan");
  }
  set_given(shape, "vessel", vessel);
  set_given(shape, "compose", from.compose());
  set_given(shape, "next", from.next());
  set_given(shape, "data", data_of(flat, shape, old["answer"]));

  const Strings known{"asks",   "doc",  "input",    "answer", "effect",   "allow",   "plan",
                      "phrase", "next", "assemble", "vessel", "triggers", "compose", "classify"};
  for (const auto& [key, value] : old.record()) {
    if (!has(known, key)) {
      flat.leave(fmt::format("{}.{}", where, key), "Decant has no such key");
    }
  }
  return shape;
}

}  // namespace

std::string shape_name_for(const Flat& flat, const std::string& old_name) {
  const bool reserved = old_name == "pour" || old_name == "chips";
  if (!reserved && old_name.find_first_of("./ :") == std::string::npos) {
    return old_name;
  }
  std::string name = camel_case(old_name);
  while (flat.old["shapes"].record().contains(name)) {
    name += "Shape";
  }
  return name;
}

void plan_as_todo(Flat& flat, const std::string& name, Record& shape, const std::string& why) {
  std::string call = camel_case(name) + "Plan";
  while (flat.spec["calls"].record().contains(call)) {
    call += "Call";
  }
  leave_todo(flat, call, why);
  Record with;
  for (const auto& [argument, type] : shape["input"].record()) {
    with.set(argument, "$" + argument);
  }
  Record step{{"call", call}};
  set_given(step, "with", with);
  shape.set("plan", Array(1, step));
  shape.erase("assemble");
}

void carry_shapes(Flat& flat) {
  Record shapes;
  for (const auto& [old_name, old] : flat.old["shapes"].record()) {
    const std::string name = shape_name_for(flat, old_name);
    if (name != old_name) {
      flat.leave("shapes." + old_name, fmt::format("no shape can have that name: it is {}", name));
    }
    shapes.set(name, carry_shape(flat, old_name, old));
  }
  flat.spec.set("shapes", shapes);
}

}  // namespace decant
