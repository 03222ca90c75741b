// The business, its rules, its greeting, its labelled sentences, and what Decant has no place for.
#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

void list_rules(Flat& flat) {
  for (const auto& [name, rule] : flat.old["rules"].record()) {
    Record rest = rule.record();
    rest.erase(name == "classify" ? "budgetMs" : name == "calls" ? "timeoutMs" : "");
    rest.erase("doc");
    if (rule.is<Record>() && rest.empty()) {
      continue;
    }
    const bool of_engine =
        has(Strings{"classify", "calls", "writes", "trail", "familiarity"}, name);
    flat.leave("rules." + name,
               shorten(to_json(rule.is<Record>() ? Value(rest) : rule), 80) +
                   (of_engine                        ? " has no setting here"
                    : flat.rules_used.contains(name) ? " is written out where a shape used it"
                                                     : " belongs in the Lua call that needs it"));
  }
}

void carry_greeting(Flat& flat, const std::string& persona, Record greeting, const Spec& spec) {
  const std::string name = shape_name_for(flat, greeting["shape"].text());
  const Shape* shape = spec.shape(name);
  const auto needed = [](const Field& field) { return field.type.required(); };
  if (persona == spec.newcomer() && shape && shape->effect == Effect::read &&
      std::ranges::none_of(shape->input, needed)) {
    flat.spec.set("home", name);
    greeting.erase("shape");
  }
  if (persona == spec.newcomer() && greeting["hint"].is<std::string>()) {
    flat.spec.set("hints", Array(1, greeting["hint"]));
    greeting.erase("hint");
  }
  if (!greeting.empty()) {
    flat.leave("envelope.greeting." + persona,
               shorten(to_json(greeting), 100) + " is gone: there is one `home`, with its chips");
  }
}

void list_members(Flat& flat, const std::string& section, const std::string& what) {
  const Value& all = flat.old[section];
  for (const auto& [name, member] : all.record()) {
    flat.leave(fmt::format("{}.{}", section, name), what);
  }
  for (const Value& member : all.is<Record>() ? Array() : items_of(all)) {
    flat.leave(section, fmt::format("{}: {}", shorten(to_json(member), 60), what));
  }
}

/// Null if it cannot be a case here.
Value carry_case(const Flat& flat, const Value& old, const Spec& spec) {
  const std::string name = shape_name_for(flat, old["shape"].text());
  const Shape* shape = spec.shape(name);
  const bool refused = name.empty() || name == "ask" || name == "none";
  if (!old["text"].truthy() || (!shape && !refused) ||
      (old["persona"].truthy() && !named(spec.personas, old["persona"].text()))) {
    return {};
  }
  Record line{{"text", old["text"]}};
  set_given(line, "persona", old["persona"]);
  line.set("shape", shape ? Value(name) : Value());
  Record args;
  for (const auto& [argument, value] : old["args"].record()) {
    if (shape && named(shape->input, argument)) {
      args.set(argument, value);
    }
  }
  set_given(line, "args", args);
  set_given(line, "tags", items_of(old["tag"]));
  return line;
}

}  // namespace

void carry_business(Flat& flat) {
  const Value& old = flat.old["business"];
  Record business{{"name", old["name"].truthy() ? old["name"] : old["id"]}};
  for (const char* key : {"doc", "locale", "currency"}) {
    set_given(business, key, old[key]);
  }
  flat.spec.set("business", business);
  for (const auto& [setting, rule] :
       {std::pair("budget", "classify.budgetMs"), std::pair("deadline", "calls.timeoutMs")}) {
    if (const Value& ms = flat.old["rules"].at(rule); ms.truthy()) {
      flat.section("settings").set(setting, fmt::format("{}ms", ms.integer()));
    }
  }
}

void carry_the_rest(Flat& flat, const Spec& spec) {
  for (const auto& [name, call] : flat.spec["calls"].record()) {
    if (call["across"].truthy()) {
      flat.leave("calls." + name,
                 "it reads every visitor's rows, as it did, so it is marked `across`");
    }
  }
  list_rules(flat);
  for (const auto& [persona, greeting] : flat.old.at("envelope.greeting").record()) {
    if (greeting.is<Record>()) {
      carry_greeting(flat, persona, greeting.record(), spec);
    }
  }
  if (const Value& facts = flat.old.at("envelope.accept"); facts.truthy()) {
    flat.leave("envelope.accept", to_json(facts) + " are not kept: an address carries no facts");
  }
  list_members(flat, "notifications", "send it from a verb, with a `trail.notify` step");
  list_members(flat, "echoes", "not carried over: a verb with `on` can follow another");
  list_members(flat, "plugins", "not carried over: rewrite it as a connector");
  list_members(flat, "operator", "not carried over: give the staff an area, with identity.staff");
  const Strings known{"fishtea",  "$schema",  "doc",           "version", "business",
                      "entities", "calls",    "rules",         "shapes",  "personas",
                      "envelope", "operator", "notifications", "echoes",  "plugins"};
  for (const auto& [name, section] : flat.old.record()) {
    if (!has(known, name)) {
      flat.leave(name, "the flat format has no such section");
    }
  }
}

Result<> carry_cases(Flat& flat, const Spec& spec) {
  const std::string file = "eval/classify.jsonl";
  if (!exists(flat.folder / file)) {
    return {};
  }
  std::string cases;
  int number = 0;
  for (const std::string& line : split(TRY(read_text(flat.folder / file)), '\n')) {
    ++number;
    if (trim(line).empty() || trim(line).starts_with("//")) {
      continue;
    }
    const Result<Value> old = parse_json(line);
    if (const Value carried = old ? carry_case(flat, *old, spec) : Value(); carried.truthy()) {
      cases += to_json(carried) + "\n";
    } else {
      flat.leave(fmt::format("{}:{}", file, number),
                 old ? "its shape or its persona is not in the spec" : "it is not JSON");
    }
  }
  return cases.empty() ? Result<>() : flat.put("eval/cases.jsonl", cases);
}

}  // namespace decant
