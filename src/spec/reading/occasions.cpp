// A verb's `on`, `every` and `at`.
#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/builtin.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

Webhook read_webhook(const Node& node) {
  node.expect_keys({"secret", "header", "timestamped", "id"});
  node.required_text("id", "$event.id");
  check_references(node["id"], {}, {"event"});
  return {node.required_text("secret", "THE_VARIABLE_THAT_HOLDS_IT"),
          node["header"].text("X-Signature"), node["timestamped"].flag(), node["id"].value()};
}

/// The names that the reaction's expressions may use, if they can be known.
std::optional<Strings> read_source(const Node& node, Reaction& reaction, const Spec& spec) {
  if (reaction.kind == Reaction::Kind::webhook) {
    reaction.webhook = read_webhook(node["webhook"]);
    return Strings{"event"};
  }
  const bool of_verb = reaction.kind == Reaction::Kind::event;
  const Node source = node[of_verb                                   ? "event"
                           : reaction.kind == Reaction::Kind::answer ? "answer"
                                                                     : "failure"];
  reaction.source = source.text();
  Strings known;
  for (const Shape& shape : spec.shapes) {
    known.push_back(of_verb && shape.effect == Effect::write ? shape.name : "");
  }
  for (const Call& call : spec.calls) {
    known.push_back(
        !of_verb && call.kind == Call::Kind::http && call.effect == Effect::write ? call.name : "");
  }
  std::erase(known, "");
  if ((node["optional"].flag() && !has(known, reaction.source)) ||
      !source.names_one_of(known, of_verb ? "verb" : "http write") || !of_verb) {
    return std::nullopt;
  }
  Strings names = names_of(spec.shape(reaction.source)->input);
  names.emplace_back("answer");
  return names;
}

void read_reaction(const Node& node, Shape& shape, const Spec& spec) {
  const Strings kinds{"event", "answer", "failure", "webhook"};
  node.expect_keys({"event", "answer", "failure", "webhook", "with", "when", "optional"});
  const auto given = [&](const std::string& kind) { return static_cast<bool>(node[kind]); };
  if (std::ranges::count_if(kinds, given) != 1) {
    node.fault("bad_occasion", "\"on\" must say what it reacts to",
               "give one of: " + join(kinds, ", "));
    return;
  }
  Reaction reaction{
      .kind = static_cast<Reaction::Kind>(std::ranges::find_if(kinds, given) - kinds.begin()),
      .with = node["with"].value(),
      .when = node["when"].value()};
  node["with"].expect_keys(names_of(shape.input));
  if (auto names = read_source(node, reaction, spec)) {
    names->emplace_back("settings");
    check_references(node["with"], {}, *names);
    check_references(node["when"], {}, *names);
  }
  shape.on.push_back(std::move(reaction));
}

void read_timer(const Node& node, Shape& shape, const Spec& spec) {
  node.expect_keys({"entity", "field", "time", "before", "where"});
  Timer timer{.entity = node.required_text("entity", "task"),
              .field = node.required_text("field", "arrives"),
              .before = node["before"].duration({}),
              .where = node["where"].value().record()};
  if (!node["entity"].names_one_of(shape.reads, "entity in its area's data")) {
    return;
  }
  const Entity& entity = *spec.entity(timer.entity);
  Strings times;
  for (const Field& field : entity.fields) {
    if (has(Strings{"date", "daterange", "timestamp"}, type_name(field.type))) {
      times.push_back(field.name);
    }
  }
  node["field"].names_one_of(times, "date, range or timestamp field");
  node["where"].expect_keys(names_of(entity.fields));
  const auto time = parse_time(node["time"].text("09:00"));
  if (!time) {
    node["time"].fault("wrong_kind", "\"time\" is not a time of day", "write it as \"09:00\"");
  }
  timer.time = time.value_or(TimeOfDay());
  if (shape.input.empty() || shape.input[0].type.entity != timer.entity) {
    node.fault("bad_occasion", "a verb with \"at\" takes the row as its first argument",
               fmt::format(R"(add "input": {{"{0}": "{0}"}})", timer.entity));
  }
  shape.at = std::move(timer);
}

}  // namespace

bool runs_by_itself(const Node& shape) {
  return shape["on"] || shape["every"] || shape["at"];
}

void read_occasions(const Node& node, Shape& shape, const Spec& spec) {
  if (runs_by_itself(node) && shape.effect != Effect::write) {
    node.fault("bad_occasion", "only a verb can react or be scheduled", R"(add "effect": "write")");
  }
  for (const Node& reaction : node["on"].items()) {
    read_reaction(reaction, shape, spec);
  }
  if (node["every"]) {
    shape.every = Schedule::parse(node["every"].text());
    if (!shape.every) {
      node["every"].fault("bad_occasion", "this is not a schedule",
                          R"(write "1h", "day at 06:00" or "monday at 06:00")");
    }
  }
  if (node["at"]) {
    read_timer(node["at"], shape, spec);
  }
}

}  // namespace decant
