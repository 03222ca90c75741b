// What stands around a shape's answer: its parts, chips, wording and address.
#include <fmt/core.h>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "spec/builtin.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

/// The shape that an entry names, alone or under `shape`.
const Shape* read_target(const Node& entry, const Strings& keys, const Spec& spec) {
  if (entry.is_object() && entry.expect_keys(keys)) {
    entry.required_text("shape", "a shape's name");
  }
  const Node name = entry.is_object() ? entry["shape"] : entry;
  const Shape* target = spec.shape(name.text());
  if (!target) {
    Strings known = names_of(spec.shapes);
    std::ranges::copy(names_of(spec.areas), std::back_inserter(known));
    name.names_one_of(known, "shape");
  }
  return target;
}

void read_compose(const Node& node, Shape& shape, const Spec& spec) {
  for (const Node& entry : node.items()) {
    const Shape* part = read_target(entry, {"shape", "with"}, spec);
    if (!part) {
      continue;
    }
    if (part->is_area || part->effect == Effect::write) {
      entry.fault("not_a_read",
                  fmt::format("\"{}\" cannot be a part: it is not a shape that reads", part->name),
                  "offer it with \"next\" instead");
    } else if (std::ranges::count(shape.compose, part->name, &PartPlan::shape) > 0) {
      entry.fault("duplicate_name", fmt::format("duplicate part \"{}\"", part->name), "remove one");
    }
    entry["with"].expect_keys(names_of(part->input));
    check_references(entry["with"], shape, {"answer"});
    shape.compose.push_back({part->name, entry["with"].value()});
  }
  const size_t own = shape.is_area ? 0 : shape.effect == Effect::write ? 2 : 1;
  if (own + shape.compose.size() > kMaxParts) {
    node.fault(
        "too_many_parts", fmt::format("a pour has at most {} parts", kMaxParts),
        fmt::format("compose at most {} here, and leave the rest to chips", kMaxParts - own));
  }
}

void read_next(const Node& node, Shape& shape, const Spec& spec) {
  for (const Node& entry : node.items()) {
    const Shape* target = read_target(entry, {"shape", "label", "args", "when", "each"}, spec);
    if (!target) {
      continue;
    }
    entry["args"].expect_keys(names_of(target->input));
    for (const char* key : {"label", "args", "when"}) {
      check_references(entry[key], shape, {"answer", "item"});
    }
    shape.next.push_back({target->name, entry["label"].text(), entry["args"].value(),
                          entry["when"].value(), entry["each"].flag()});
  }
  if (const Area* around = spec.area(shape.area)) {
    std::ranges::copy(around->next, std::back_inserter(shape.next));
  }
}

void read_wording(const Node& node, Shape& shape) {
  shape.say = node["say"].text();
  shape.empty = node["empty"].text();
  check_references(node["phrase"], shape, {});
  check_references(node["say"], shape, {"answer"});
  check_references(node["empty"], shape, {"answer"});

  const Node confirm = node["confirm"];
  if (confirm && !confirm.is_object()) {
    confirm.fault("wrong_kind", "a write is always confirmed: \"confirm\" only words the question",
                  "remove it, or make it {\"summary\": \"…\", \"label\": \"…\"}");
    return;
  }
  confirm.expect_keys({"summary", "label", "figures"});
  Strings read_first;
  for (const Step& step : shape.plan) {
    if (!step.deferred) {
      read_first.push_back(step.id);
    }
  }
  check_references(confirm, shape, read_first);
  shape.confirm = {confirm["summary"].text(), confirm["label"].text(), confirm["figures"].value()};
}

/// Why the shape cannot have this address, or nothing.
std::string against_address(const Address& address, const Shape& shape, const Loading& loading) {
  const Spec& spec = loading.spec;
  if (shape.effect == Effect::write) {
    return "a write never has an address";
  }
  if (!shape.allows(spec.newcomer()) && !loading.pages.contains(address.path)) {
    return "only a page, and what a stranger may ask, has an address";
  }
  if (const Result<bool> plain = matches_pattern(address.path, "(/[A-Za-z0-9_][A-Za-z0-9_-]*)+");
      !plain || !*plain) {
    return "an address holds letters, digits, _ and -, and may end in \"$argument.field\"";
  }
  for (const Field& field : shape.input) {
    if (field.type.required() && field.name != address.argument) {
      return fmt::format("the address does not give the argument \"{}\"", field.name);
    }
  }
  for (const Shape& other : spec.shapes) {
    if (other.address && other.address->path == address.path &&
        other.address->argument.empty() == address.argument.empty()) {
      return fmt::format("\"{}\" has this address already", other.name);
    }
  }
  if (address.argument.empty()) {
    return spec.area(address.path.substr(1)) ? "an area has this address already" : "";
  }
  const Field* argument = named(shape.input, address.argument);
  const Entity* entity = argument ? spec.entity(argument->type.entity) : nullptr;
  if (!entity || entity->owned) {
    return fmt::format("\"{}\" is not an argument that names a public row", address.argument);
  }
  if (address.field != "id" && !has(entity->unique, Strings{address.field})) {
    return fmt::format("\"{}\" is not a unique field of {}", address.field, entity->name);
  }
  const bool renames = address.formerly.empty() || named(entity->fields, address.formerly);
  return renames ? "" : fmt::format("{} has no field \"{}\"", entity->name, address.formerly);
}

void read_address(const Node& node, Shape& shape, const Loading& loading) {
  const Spec& spec = loading.spec;
  if (node.is_object()) {
    node.expect_keys({"path", "formerly"});
  }
  const std::string given = node.is_object() ? node.required_text("path", "returns") : node.text();
  const Area* top = spec.top_area(shape);
  const std::string base = top ? "/" + top->name : "";
  Address address{.path = given.starts_with(base + "/") ? given : base + "/" + given,
                  .formerly = node["formerly"].text()};
  if (const size_t mark = address.path.find("/$"); mark != std::string::npos) {
    const Strings names = split(address.path.substr(mark + 2), '.');
    address.argument = names.empty() ? "$" : names[0];
    address.field = names.size() > 1 ? names[1] : "id";
    address.path.resize(mark);
  }
  if (const std::string why = against_address(address, shape, loading); !why.empty()) {
    node.fault("bad_address", why, "change or remove the \"address\"");
    return;
  }
  shape.address = std::move(address);
}

}  // namespace

void read_links(const Node& node, Shape& shape, const Loading& loading) {
  const Spec& spec = loading.spec;
  read_compose(node["compose"], shape, spec);
  read_next(node["next"], shape, spec);
  read_wording(node, shape);
  if (node["address"]) {
    read_address(node["address"], shape, loading);
  }
  shape.footer = node["footer"].flag();
  if (shape.footer && !node["address"]) {
    node["footer"].fault("no_address", "the footer can only link to an address",
                         "give the shape an \"address\"");
  }
}

}  // namespace decant
