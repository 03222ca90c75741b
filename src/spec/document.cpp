#include "spec/document.hpp"

#include <fmt/core.h>

#include <map>

#include "base/calendar.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

struct Node::File {
  std::string path;
  Faults* faults = nullptr;
  JsonText root;
};

namespace {

void check_keys(const JsonText& node, const std::string& file, Faults& faults) {
  std::map<std::string_view, int> lines;
  for (const JsonText& child : node.children) {
    if (const auto [first, fresh] = lines.emplace(child.name, child.line);
        node.is_object() && !fresh) {
      faults.push_back({file, child.line, "duplicate_key",
                        fmt::format("duplicate key \"{}\"", child.name),
                        fmt::format("remove or rename it, or the one on line {}", first->second)});
    }
    check_keys(child, file, faults);
  }
}

void name_items(JsonText& node) {
  for (JsonText& child : node.children) {
    if (node.is_array()) {
      child.name = node.name;
    }
    name_items(child);
  }
}

/// The line that a message of `parse_json` names.
int line_in(const std::string& message) {
  constexpr std::string_view kLine = "at line ";
  const size_t at = message.find(kLine);
  const size_t digits = at + kLine.size();
  return at == std::string::npos
             ? 1
             : static_cast<int>(
                   parse_integer(message.substr(digits, message.find(',', at) - digits))
                       .value_or(1));
}

}  // namespace

std::optional<Node> Node::read(const Path& folder, const std::string& file, Faults& faults,
                               const std::string& name) {
  const Result<std::string> text = read_text(folder / file);
  if (!text) {
    faults.push_back({file, 1, text.error().code, text.error().message,
                      exists(folder / file) ? "save it as UTF-8" : "check the folder's name"});
    return std::nullopt;
  }
  Result<JsonText> root = JsonText::parse(*text);
  if (!root) {
    faults.push_back({file, line_in(root.error().message), "invalid_json", root.error().message,
                      "look for a missing or extra comma, quote or bracket here or just before"});
    return std::nullopt;
  }
  check_keys(*root, file, faults);
  root->name = name.empty() ? file : name;
  return of(*std::move(root), file, faults);
}

Node Node::of(JsonText root, const std::string& file, Faults& faults) {
  name_items(root);
  const auto held = std::make_shared<const File>(File{file, &faults, std::move(root)});
  return Node(held, &held->root, true);
}

Node::Node(std::shared_ptr<const File> file, const JsonText* item, bool present)
    : file_(std::move(file)), item_(item), present_(present) {}

const std::string& Node::name() const {
  return item_->name;
}

const std::string& Node::file() const {
  return file_->path;
}

int Node::line() const {
  return item_->line;
}

bool Node::is_object() const {
  return present_ && item_->is_object();
}

bool Node::is_array() const {
  return present_ && item_->is_array();
}

bool Node::is_text() const {
  return present_ && item_->is_text();
}

Node Node::operator[](std::string_view key) const {
  const JsonText* member = is_object() ? named(item_->children, key) : nullptr;
  return {file_, member ? member : item_, member && member->token != "null"};
}

std::vector<Node> Node::members() const {
  std::vector<Node> nodes;
  if (!is_object()) {
    wrong_kind("an object");
    return nodes;
  }
  for (const JsonText& child : item_->children) {
    if (named(item_->children, child.name) == &child) {
      nodes.push_back({file_, &child, true});
    }
  }
  return nodes;
}

std::vector<Node> Node::items() const {
  if (!is_array()) {
    return present_ ? std::vector{*this} : std::vector<Node>{};
  }
  std::vector<Node> nodes;
  nodes.reserve(item_->children.size());
  for (const JsonText& child : item_->children) {
    nodes.push_back({file_, &child, true});
  }
  return nodes;
}

Node Node::rewritten(const std::function<void(JsonText&)>& change) const {
  JsonText copy = *item_;
  change(copy);
  return of(std::move(copy), file(), *file_->faults);
}

Value Node::value() const {
  return present_ ? item_->value() : Value();
}

std::string Node::text(const std::string& otherwise) const {
  if (!is_text()) {
    wrong_kind("a string");
    return otherwise;
  }
  return value().text();
}

std::string Node::required_text(const std::string& key, const std::string& example) const {
  const Node member = (*this)[key];
  if (!member || (member.is_text() && trim(member.text()).empty())) {
    member.fault("missing_key", fmt::format("\"{}\" has no \"{}\"", name(), key),
                 fmt::format("add \"{}\": \"{}\"", key, example));
  }
  return member.text();
}

Strings Node::texts() const {
  Strings texts;
  for (const Node& item : items()) {
    texts.push_back(item.text());
  }
  return texts;
}

bool Node::flag(bool otherwise) const {
  if (!value().is<bool>()) {
    wrong_kind("true or false");
    return otherwise;
  }
  return value().truthy();
}

Millis Node::duration(Millis otherwise) const {
  const auto parsed = parse_duration(value().text());
  if (!parsed || parsed->count() <= 0) {
    wrong_kind("a length of time, such as \"400ms\", \"15m\" or \"90d\"");
    return otherwise;
  }
  return *parsed;
}

std::optional<size_t> Node::choice(const Strings& choices) const {
  if (!present_ || !names_one_of(choices, name())) {
    return std::nullopt;
  }
  return std::ranges::find(choices, text()) - choices.begin();
}

bool Node::expect_keys(const Strings& keys) const {
  for (const Node& member : members()) {
    if (!has(keys, member.name()) && member.name() != "doc") {
      member.fault("unknown_key",
                   fmt::format("unknown key \"{}\" in \"{}\"", member.name(), name()),
                   suggest_among(member.name(), keys));
    }
  }
  return is_object();
}

bool Node::names_one_of(const Strings& known, const std::string& what) const {
  const std::string given = text();
  if (is_text() && !has(known, given)) {
    fault("unknown_name", fmt::format("there is no {} \"{}\"", what, given),
          suggest_among(given, known));
  }
  return is_text() && has(known, given);
}

void Node::fault(std::string code, std::string message, std::string fix) const {
  file_->faults->push_back({file(), line(), std::move(code), std::move(message), std::move(fix)});
}

void Node::wrong_kind(const char* wanted) const {
  if (present_) {
    fault("wrong_kind", fmt::format("\"{}\" cannot be {}", name(), shorten(to_json(value()), 40)),
          fmt::format("make it {}", wanted));
  }
}

}  // namespace decant
