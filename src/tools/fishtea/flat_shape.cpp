#include "tools/fishtea/flat_shape.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/builtin.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

Strings rest_of(const Strings& path) {
  return {path.begin() + 1, path.end()};
}

std::string path_under(const std::string& first, const Strings& rest) {
  return rest.empty() ? first : first + "." + join(rest, ".");
}

}  // namespace

FlatShape::FlatShape(Flat& flat, const std::string& name, const std::string& vessel)
    : flat_(flat), where_("shapes." + name), old_(flat.old["shapes"][name]) {
  Array plan = items_of(old_["plan"]);
  if (plan.empty() && flat.call_names.contains(name)) {
    plan.emplace_back(Record{{"call", name}});
  }
  for (const Value& old : plan) {
    const std::string& call = old["call"].text();
    FlatStep step{old["id"].truthy() ? old["id"].text() : call, "", old,
                  flat.old["calls"][call]["out"]};
    for (step.id = camel_case(step.old_id);
         old_["input"].record().contains(step.id) || has(kAmbientNames, step.id) ||
         std::ranges::count(steps_, step.id, &FlatStep::id) > 0;) {
      step.id += "Step";
    }
    const bool has_rows = base_of(step.out) == "json" || !members_of(flat, step.out).empty();
    step.first_row = flat.call_names.contains(call) && has_rows && !is_list_type(step.out) &&
                     flat.spec["calls"][flat.call_names[call]]["kind"] == Value("sql");
    steps_.push_back(std::move(step));
  }
  const Record members =
      base_of(old_["answer"]).empty() ? members_of(flat, old_["answer"]) : Record();
  if ((vessel == "list" || vessel == "detail") && !is_list_type(old_["answer"])) {
    for (const auto& [member, type] : members) {
      if (rows_member_.empty() && is_list_type(type) && !members_of(flat, type).empty()) {
        rows_member_ = member;
      }
    }
  }
  rows_member_ = members.contains("items") ? "items" : rows_member_;
}

std::string FlatShape::entity_of_argument(const std::string& argument) const {
  const auto entity_in = [&](const Value& type) {
    const std::string base = base_of(type);
    return flat_.old["entities"].record().contains(base) && !has(kTypeNames, base) ? base : "";
  };
  Strings guesses{entity_named_by(flat_, argument)};
  // `leftId` is whatever the answer's `left` is.
  const Strings words = split(name_as_words(argument), ' ');
  guesses.push_back(entity_in(members_of(flat_, old_["answer"])[words.empty() ? "" : words[0]]));
  for (const FlatStep& step : steps_) {
    for (const auto& [parameter, given] : step.old["with"].record()) {
      if (has(names_used(given), argument)) {
        guesses.push_back(entity_named_by(flat_, parameter));
        guesses.push_back(parameter == "id" || parameter == "ids" ? entity_in(step.out) : "");
      }
    }
  }
  guesses.push_back(argument == "id" || argument == "ids" ? entity_in(old_["answer"]) : "");
  std::erase(guesses, "");
  return guesses.empty() ? "" : guesses[0];
}

Record FlatShape::input() const {
  Record input;
  for (const auto& [name, type] : old_["input"].record()) {
    const bool is_id = base_of(type) == "id";
    const std::string entity = is_id ? entity_of_argument(name) : "";
    input.set(name, carry_type(flat_, type, entity));
    if (is_id && entity.empty()) {
      flat_.leave(fmt::format("{}.input.{}", where_, name),
                  "nothing shows which entity it points to, so it stays a plain id");
    }
  }
  return input;
}

FlatMeaning FlatShape::in_plan(Strings path, size_t steps_seen) const {
  const Record& input = old_["input"].record();
  const auto step = std::ranges::find(steps_, path[0], &FlatStep::old_id);
  const bool seen = step - steps_.begin() < static_cast<ptrdiff_t>(steps_seen);
  if (step != steps_.end() && (seen || !input.contains(path[0]))) {
    return {path_under(step->id + (step->first_row ? ".0" : ""), rest_of(path)),
            {},
            type_at(flat_, step->out, rest_of(path))};
  }
  if (path.size() > 1 && !input.contains(path[0]) && (path[0] == "input" || path[0] == "args")) {
    path = rest_of(path);
  }
  const std::string whole = join(path, ".");
  if (input.contains(path[0])) {
    return {whole, {}, type_at(flat_, input[path[0]], rest_of(path))};
  }
  if (const Value& value = flat_.old.at(whole);
      (path[0] == "rules" || path[0] == "business") && path.size() > 1 && !value.is_null()) {
    flat_.rules_used.insert(path[1]);
    return {.literal = value};
  }
  if (path.back() == "visitorId" || whole == "visitor") {
    return {"visitor.id"};
  }
  return {whole == "identity.email" ? "visitor.email" : whole};
}

FlatMeaning FlatShape::in_answer(Strings path, const Value& item) const {
  const Value& answer = old_["answer"];
  if (path[0] == "item") {
    return {join(path, "."), {}, type_at(flat_, item, rest_of(path))};
  }
  if (old_["input"].record().contains(path[0])) {
    return in_plan(path, 0);
  }
  const bool is_whole = path[0] == "answer" || (!members_of(flat_, answer).contains(path[0]) &&
                                                (old_["assemble"].is_null() && !steps_.empty()
                                                     ? steps_.back().old_id == path[0]
                                                     : old_["assemble"] == Value("$" + path[0])));
  if (is_whole) {
    path = rest_of(path);
  } else if (!members_of(flat_, answer).contains(path[0])) {
    const Record& members = old_["assemble"].record();
    const auto* holder = std::ranges::find(members, Value("$" + path[0]), &Record::Entry::second);
    if (holder == members.end()) {
      return in_plan(path, 0);
    }
    path[0] = holder->first;
  }
  const Value type = type_at(flat_, answer, path);
  if (!path.empty() && path[0] == rows_member_) {
    path[0] = "items";
  }
  return {path_under("answer", path), {}, type};
}

Value FlatShape::phrase() const {
  return reword(old_["phrase"], [&](const Strings& path) { return in_plan(path, 0); });
}

Record FlatShape::carry_step(size_t index) const {
  const Value& old = steps_[index].old;
  const std::string& call = old["call"].text();
  if (!flat_.call_names.contains(call)) {
    flat_.call_names[call] = camel_case(call);
    leave_todo(flat_, camel_case(call), "a plan names it, but the spec does not declare it");
  }
  Record with =
      reword(old["with"], [&](const Strings& path) { return in_plan(path, index); }).record();
  for (const auto& [name, type] : flat_.old["calls"][call]["in"].record()) {
    if (old["with"].is_null() && old_["input"].record().contains(name)) {
      with.set(name, "$" + name);
    } else if (name == "visitorId" && !with.contains(name)) {
      with.set(name, "$visitor.id");
    }
  }
  Strings after;
  for (const FlatStep& other : steps_) {
    // A step that follows a write must see it, and so wait for the confirmation too.
    const bool wrote = &other < &steps_[index] &&
                       flat_.old["calls"][other.old["call"].text()]["kind"] == Value("mutation");
    if ((wrote || has(items_of(old["after"]), Value(other.old_id))) &&
        !has(names_used(with), other.id)) {
      after.push_back(other.id);
    }
  }
  Record step{{"id", steps_[index].id}, {"call", flat_.call_names[call]}};
  set_given(step, "with", with);
  set_given(step, "after", after);
  return step;
}

Array FlatShape::plan() const {
  Array plan;
  for (size_t index = 0; index < steps_.size(); ++index) {
    plan.emplace_back(carry_step(index));
  }
  return plan;
}

Value FlatShape::assemble() const {
  Value whole =
      reword(old_["assemble"], [&](const Strings& path) { return in_plan(path, steps_.size()); });
  if (whole.is_null() && !steps_.empty()) {
    whole = "$" + steps_.back().id + (steps_.back().first_row ? ".0" : "");
  }
  if (rows_member_.empty() || rows_member_ == "items") {
    return !steps_.empty() && whole == Value("$" + steps_.back().id) ? Value() : whole;
  }
  Record members = whole.record();
  for (const auto& [name, type] :
       whole.is<std::string>() ? members_of(flat_, old_["answer"]) : Record()) {
    members.set(name, whole.text() + "." + name);
  }
  Record renamed;
  for (const auto& [name, value] : members) {
    renamed.set(name == rows_member_ ? "items" : name, value);
  }
  return renamed;
}

Array FlatShape::compose() const {
  Array parts;
  for (const Value& part : items_of(old_["compose"])) {
    const std::string& name = (part.is<Record>() ? part["shape"] : part).text();
    if (!flat_.old["shapes"].record().contains(name)) {
      flat_.leave(where_ + ".compose", shorten(to_json(part), 60) + " names no shape");
      continue;
    }
    const Value with = reword(part[part["with"].truthy() ? "with" : "args"],
                              [&](const Strings& path) { return in_answer(path, {}); });
    const std::string shape = shape_name_for(flat_, name);
    parts.push_back(with.truthy() ? Value(Record{{"shape", shape}, {"with", with}}) : Value(shape));
  }
  return parts;
}

Value FlatShape::carry_chip(const Value& chip) const {
  const std::string target =
      shape_name_for(flat_, (chip.is<Record>() ? chip["shape"] : chip).text());
  FlatMeaning rows;
  if (chip["each"].truthy()) {
    const std::string& each = chip["each"].text();
    const std::string path = each.substr(each.starts_with('$') ? 1 : 0);
    rows = in_answer(path.empty() || path == "." ? Strings{"answer"} : split(path, '.'), {});
    if (is_list_type(old_["answer"]) && path == "items") {
      rows = {"answer", {}, old_["answer"]};
    }
    if (!has(Strings{"answer", "answer.items"}, rows.path) || old_["effect"] == Value("write")) {
      flat_.leave(where_ + ".next", fmt::format("the chip to {} for each of \"{}\" is gone, since "
                                                "those are not the rows shown",
                                                target, each));
      return {};
    }
  }
  const FindMeaning find = [&](const Strings& path) { return in_answer(path, rows.type); };
  Record hop{{"shape", target}};
  set_given(hop, "label", reword(slots_as_references(chip["label"].text()), find));
  set_given(hop, "args", reword(chip["args"], find));
  set_given(hop, "each", chip["each"].truthy() ? Value(true) : Value());
  return hop.size() == 1 ? Value(target) : Value(hop);
}

Array FlatShape::next() const {
  Array hops;
  for (const Value& chip : items_of(old_["next"])) {
    if (Value hop = carry_chip(chip); !hop.is_null()) {
      hops.push_back(std::move(hop));
    }
  }
  return hops;
}

}  // namespace decant
