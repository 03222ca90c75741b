// A plan's steps: what they call, what they wait for, and that they keep to their area.
#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "spec/builtin.hpp"
#include "spec/expression.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

void check_in_area(const Node& node, const std::string& entity, bool writes, const Shape& shape) {
  if (!has(writes ? shape.writes : shape.reads, entity)) {
    const char* verb = writes ? "write" : "read";
    node.fault("outside_data",
               fmt::format("\"{}\" would {} \"{}\", which is outside its area's data", shape.name,
                           verb, entity),
               fmt::format("add it to \"data\": {{\"{}\": […]}} of \"{}\"", verb,
                           shape.area.empty() ? shape.name : shape.area));
  }
}

/// Checks a filter or an assignment, and learns that an argument filters by a facet.
void read_member(const Node& member, const EntityCall& call, Shape& shape, const Spec& spec) {
  const Entity& entity = *call.entity;
  const std::string& path = member.name();
  const size_t dot = path.find('.');
  if (!field_at(spec, entity, path)) {
    member.fault("unknown_name", fmt::format("{} has no field \"{}\"", entity.name, path),
                 suggest_among(path, names_of(entity.fields)));
  } else if (dot != std::string::npos) {
    check_in_area(member, path.substr(0, dot), false, shape);
  }
  for (Field& argument : shape.input) {
    if (!call.writes() && argument.facet.empty() && has(entity.facets, path) &&
        member.value() == Value("$" + argument.name)) {
      argument.facet = dot == std::string::npos ? entity.name + "." + path : path;
    }
  }
}

void note_state_change(const Value& with, const EntityCall& call, Shape& shape) {
  if (call.operation != EntityCall::Operation::update || shape.input.empty() ||
      shape.input[0].type.entity != call.entity->name ||
      with["id"] != Value("$" + shape.input[0].name)) {
    return;
  }
  for (const Field& field : call.entity->fields) {
    if (!field.changes.empty() && has(field.type.values, with[field.name].text())) {
      shape.state_change = StateChange{field.name, with[field.name]};
    }
  }
}

void read_entity_step(const Node& node, const EntityCall& call, Shape& shape, const Spec& spec) {
  check_in_area(node["call"], call.entity->name, call.writes(), shape);
  const Node with = node["with"];
  for (const Node& member : with.is_object() ? with.members() : std::vector<Node>()) {
    if (member.name() == "where" && member.is_object()) {
      for (const Node& filter : member.members()) {
        read_member(filter, call, shape, spec);
      }
    } else if (member.name() != "where" && (call.writes() || !has(kQueryOptions, member.name()))) {
      read_member(member, call, shape, spec);
    }
  }
  note_state_change(with.value(), call, shape);
  if (call.operation != EntityCall::Operation::search) {
    return;
  }
  if (call.entity->search.empty() && with["text"]) {
    node.fault("not_searchable", fmt::format("{} has no fields to search", call.entity->name),
               "list them in the entity's \"search\"");
  }
  for (Field& argument : shape.input) {
    if (with["text"].value() == Value("$" + argument.name)) {
      argument.searches = call.entity->name;
    }
  }
}

Strings callable_names(const Spec& spec) {
  Strings names = names_of(spec.calls);
  std::ranges::copy(kServiceReads, std::back_inserter(names));
  std::ranges::copy(kServiceWrites, std::back_inserter(names));
  for (const Entity& entity : spec.entities) {
    for (const std::string& operation : kOperationNames) {
      names.push_back(entity.name + "." + operation);
    }
  }
  return names;
}

/// Whether the step writes.
bool read_callee(const Node& node, const Step& step, Shape& shape, const Spec& spec) {
  if (const Call* declared = spec.call(step.call)) {
    return declared->effect == Effect::write;
  }
  if (const auto builtin = entity_call(spec, step.call)) {
    read_entity_step(node, *builtin, shape, spec);
    return builtin->writes();
  }
  if (step.call == "identity.signIn") {
    shape.input = {{"email", {Type::Kind::email}, "Email", "", "you@example.com", "email"},
                   {.name = "code",
                    .type = {.optional = true},
                    .label = "Code",
                    .autocomplete = "one-time-code",
                    .hidden = true}};
  }
  if (const Shape* other = spec.shape(step.call)) {
    if (other->is_area || other->effect == Effect::write) {
      node["call"].fault("not_a_read", fmt::format("\"{}\" is not a shape that reads", step.call),
                         "a plan can name only a read; offer anything else with \"next\"");
    }
  } else if (!step.call.empty()) {
    node["call"].names_one_of(callable_names(spec), "call");
  }
  if (const Node name = node["with"]["template"];
      step.call == "mail.send" && name && names_used(name.value()).empty()) {
    Strings known;
    for (const auto& [stem, text] : spec.mails) {
      known.push_back(stem);
    }
    name.names_one_of(known, "template under mail/ named");
  }
  return has(kServiceWrites, step.call);
}

Step read_step(const Node& node, const Strings& ids, size_t index, Shape& shape, const Spec& spec) {
  Step step{
      .id = ids[index],
      .with = node["with"].value(),
      .reach = {node["across"].flag(shape.reach.across), node["hidden"].flag(shape.reach.hidden)}};
  if (!node.expect_keys({"id", "call", "with", "after", "across", "hidden"})) {
    return step;
  }
  step.call = node.required_text("call", "note.list");
  if (std::ranges::find(ids, step.id) != ids.begin() + static_cast<ptrdiff_t>(index) ||
      named(shape.input, step.id)) {
    node["id"].fault("duplicate_name", fmt::format("duplicate name \"{}\" in this plan", step.id),
                     "give the step an id that no other step or argument has");
  }
  if (step.id.starts_with('$')) {
    node["id"].fault("bad_name", "a step's \"id\" is its own name, and no value",
                     fmt::format(R"(to pass one, write "with": {{"id": "{}"}})", step.id));
  }
  for (const Node& earlier : node["after"].items()) {
    if (earlier.names_one_of(ids, "step")) {
      step.after.push_back(earlier.text());
    }
  }
  check_references(node["with"], shape, ids);
  for (const std::string& name : names_used(step.with)) {
    if (const Field* argument = named(shape.input, name)) {
      step.uses_reference |= argument->type.kind == Type::Kind::reference;
    } else if (has(ids, name) && !has(kAmbientNames, name)) {
      step.after.push_back(name);
    }
  }
  step.deferred = read_callee(node, step, shape, spec);
  if (step.deferred && shape.effect == Effect::read) {
    node["call"].fault("read_writes",
                       fmt::format("\"{}\" is a read, but \"{}\" writes", shape.name, step.call),
                       "give the shape \"effect\": \"write\", so that the visitor confirms it");
  }
  return step;
}

/// Puts each step after those that it waits for, and otherwise keeps their order.
std::vector<Step> in_order(std::vector<Step> steps, const Node& plan, const Shape& shape) {
  std::vector<Step> ordered;
  std::map<std::string, bool> deferred;
  while (!steps.empty()) {
    const auto ready = std::ranges::find_if(steps, [&](const Step& step) {
      return std::ranges::all_of(step.after, [&](const auto& id) { return deferred.contains(id); });
    });
    if (ready == steps.end()) {
      Strings ids;
      std::ranges::transform(steps, std::back_inserter(ids), &Step::id);
      plan.fault("cycle",
                 fmt::format("the steps of \"{}\" wait for each other in a cycle: {}", shape.name,
                             join(ids, ", ")),
                 "remove a reference or an \"after\" that points back");
      break;
    }
    ready->deferred |=
        std::ranges::any_of(ready->after, [&](const auto& id) { return deferred[id]; });
    deferred[ready->id] = ready->deferred;
    ordered.push_back(std::move(*ready));
    steps.erase(ready);
  }
  return ordered;
}

bool leads_to(const Spec& spec, const Shape& from, const Shape& to, std::set<const Shape*>& seen) {
  Strings uses;
  std::ranges::transform(from.plan, std::back_inserter(uses), &Step::call);
  std::erase_if(uses, [&](const std::string& name) { return spec.call(name) != nullptr; });
  std::ranges::transform(from.compose, std::back_inserter(uses), &PartPlan::shape);
  return std::ranges::any_of(uses, [&](const std::string& name) {
    const Shape* next = spec.shape(name);
    return next && (next == &to || (seen.insert(next).second && leads_to(spec, *next, to, seen)));
  });
}

}  // namespace

void check_references(const Node& node, const Shape& shape, Strings others) {
  std::ranges::copy(names_of(shape.input), std::back_inserter(others));
  for (const std::string& name : names_used(node.value())) {
    if (!has(others, name)) {
      node.fault("unknown_reference", fmt::format("\"${}\" refers to nothing here", name),
                 suggest_among(name, others));
    }
  }
}

void read_plan(const Node& node, Shape& shape, const Spec& spec) {
  const std::vector<Node> nodes = node["plan"].items();
  Strings ids;
  for (const Node& step : nodes) {
    ids.push_back(step["id"].text(fmt::format("_{}", ids.size() + 1)));
  }
  Strings in_scope = ids;
  std::ranges::copy(kAmbientNames, std::back_inserter(in_scope));
  std::vector<Step> steps;
  steps.reserve(nodes.size());
  for (const Node& step : nodes) {
    steps.push_back(read_step(step, in_scope, steps.size(), shape, spec));
  }
  // A write whose steps do not say which of them writes ends in the one that does.
  if (shape.effect == Effect::write && !steps.empty() &&
      std::ranges::none_of(steps, &Step::deferred) && spec.call(steps.back().call) &&
      !spec.call(steps.back().call)->effect) {
    steps.back().deferred = true;
  }
  shape.assemble = node["assemble"].value();
  if (shape.assemble.is_null() && !steps.empty()) {
    shape.last_step = steps.back().id;
  }
  shape.plan = in_order(std::move(steps), node["plan"], shape);
  check_references(node["assemble"], shape, in_scope);
}

void check_call_cycles(const Loading& loading) {
  for (const Shape& shape : loading.spec.shapes) {
    if (std::set<const Shape*> seen; leads_to(loading.spec, shape, shape, seen)) {
      loading.sources.at(shape.name)
          .fault("cycle", fmt::format("\"{}\" leads back to itself in a cycle", shape.name),
                 "take it out of the \"plan\" or \"compose\" that names it");
    }
  }
}

}  // namespace decant
