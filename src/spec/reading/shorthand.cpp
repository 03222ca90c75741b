// A shape's short forms, written out as what they stand for before it is read.
#include "base/text.hpp"
#include "spec/reading/reading.hpp"

namespace decant {
namespace {

void set_lines(JsonText& tree, int line) {
  tree.line = line;
  for (JsonText& child : tree.children) {
    set_lines(child, line);
  }
}

/// Replaces the value, and keeps its key and its line, where a fault in it will stand.
void overwrite(JsonText& tree, const Value& value) {
  JsonText holder{.token = "["};
  JsonText& made = holder.append("", value);
  set_lines(made, tree.line);
  tree.token = std::move(made.token);
  tree.children = std::move(made.children);
  tree.closing.clear();
}

JsonText& add_member(JsonText& tree, const std::string& key, const Value& value, int line) {
  JsonText& member = tree.append(key, value);
  set_lines(member, line);
  return member;
}

/// `["a", {"b": 1}]` is `{"a": "$a", "b": 1}`, and "*" stands for every argument.
void spell_out_names(JsonText* given, const Strings& arguments) {
  if (!given || !(given->is_array() || given->value() == Value("*"))) {
    return;
  }
  Record members;
  const Value whole = given->value();
  for (const Value& item : given->is_array() ? whole.array() : Array(1, whole)) {
    members.merge(item.record());
    for (const std::string& name :
         item == Value("*") ? arguments : Strings(item.is<std::string>() ? 1 : 0, item.text())) {
      members.set(name, "$" + name);
    }
  }
  overwrite(*given, members);
}

/// The members of an array, which a lone value is made into first.
std::vector<JsonText>& items_of(JsonText& tree) {
  if (!tree.is_array()) {
    JsonText only{.token = std::exchange(tree.token, "["),
                  .children = std::exchange(tree.children, {}),
                  .line = tree.line};
    tree.closing.clear();
    tree.children.push_back(std::move(only));
  }
  return tree.children;
}

JsonText* given_member(JsonText& tree, std::string_view key) {
  JsonText* member = tree.is_object() ? named(tree.children, key) : nullptr;
  return member && member->token != "null" ? member : nullptr;
}

/// A step that is only a name takes every argument, and is known by that name.
void spell_out_steps(JsonText& plan, const Strings& arguments) {
  for (JsonText& step : items_of(plan)) {
    if (step.is_text()) {
      const std::string name = step.value().text();
      Record whole{{"call", name}, {"with", "*"}};
      if (!has(name, '.') && !has(arguments, name)) {
        whole.set("id", name);
      }
      overwrite(step, whole);
    }
    spell_out_names(given_member(step, "with"), arguments);
  }
}

/// `sets` is a last step that updates the row of the first argument.
void spell_out_sets(JsonText& shape, const Node& node) {
  const std::vector<Node> input = node["input"].members();
  const Value type =
      input.empty() ? Value() : (input[0]["type"] ? input[0]["type"] : input[0]).value();
  if (!type.is<std::string>() || !node["sets"].is_object()) {
    node["sets"].fault("wrong_kind", "\"sets\" gives fields to the row of the first argument",
                       R"(write "input": {"task": "task"}, "sets": {"state": "done"})");
    return;
  }
  const int line = node["sets"].line();
  JsonText* plan = given_member(shape, "plan");
  plan = plan ? plan : &add_member(shape, "plan", Array(), line);
  Strings earlier;
  for (const JsonText& step : plan->children) {
    const Value id = step.value()["id"];
    earlier.push_back(id.truthy() ? id.text() : "_" + std::to_string(earlier.size() + 1));
  }
  Record with{{"id", "$" + input[0].name()}};
  with.merge(node["sets"].value().record());
  add_member(*plan, "",
             Record{{"call", type.text() + ".update"}, {"with", with}, {"after", earlier}}, line);
}

}  // namespace

Node written_out(const Node& node) {
  if (!node.is_object() || node["shapes"] || node["manage"]) {
    return node;
  }
  return node.rewritten([&](JsonText& shape) {
    if (!node["effect"] && (node["sets"] || runs_by_itself(node))) {
      add_member(shape, "effect", "write", node.line());
    }
    if (const Value entity = node["at"]["entity"].value();
        !node["input"] && entity.is<std::string>()) {
      add_member(shape, "input", Record{{entity.text(), entity}}, node["at"].line());
    }
    const JsonText* input = given_member(shape, "input");
    const Strings arguments = input ? names_of(input->children) : Strings();
    if (JsonText* plan = given_member(shape, "plan")) {
      spell_out_steps(*plan, arguments);
    }
    if (JsonText* hops = given_member(shape, "next")) {
      for (JsonText& hop : items_of(*hops)) {
        spell_out_names(given_member(hop, "args"), arguments);
      }
    }
    if (node["sets"]) {
      spell_out_sets(shape, node);
    }
  });
}

}  // namespace decant
