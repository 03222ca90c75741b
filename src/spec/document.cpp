#include "spec/document.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "base/calendar.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

struct Node::Item {
  std::string name;
  int line = 1;
  Value value;  ///< An empty Record or Array for a container.
  std::vector<Item> children;
};

struct Node::File {
  std::string path;
  Faults* faults = nullptr;
  Item root;
};

namespace {

/// Builds the items from the parser's events, and tells lines by how far it has read.
class ItemBuilder : public nlohmann::json_sax<nlohmann::json> {
 public:
  ItemBuilder(const std::string& text, std::string file, Faults& faults)
      : text_(text), in_(text), file_(std::move(file)), faults_(faults) {}

  std::optional<Node::Item> build() {
    open_.push_back({.value = Array{}});
    if (!nlohmann::json::sax_parse(in_, this, nlohmann::json::input_format_t::json, true, true)) {
      return std::nullopt;
    }
    return std::move(open_[0].children[0]);
  }

  bool null() override { return add(nullptr); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(int64_t number) override { return add(number); }
  bool number_unsigned(uint64_t number) override {
    return number <= INT64_MAX ? add(number) : add(static_cast<double>(number));
  }
  bool number_float(double number, const std::string& /*spelling*/) override { return add(number); }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(nlohmann::json::binary_t& /*bytes*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(Record{}); }
  bool start_array(size_t /*size*/) override { return open(Array{}); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    key_ = {std::move(name), line()};
    if (const Node::Item* first = named(open_.back().children, key_.name)) {
      faults_.push_back({file_, key_.line, "duplicate_key",
                         fmt::format("duplicate key \"{}\"", key_.name),
                         fmt::format("remove or rename it, or the one on line {}", first->line)});
    }
    return true;
  }

  bool parse_error(size_t /*at*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return refuse();
  }

 private:
  bool refuse() {
    faults_.push_back({file_, line(), "invalid_json",
                       parse_json(text_, JsonComments::allow).error().message,
                       "look for a missing or extra comma, quote or bracket here or just before"});
    return false;
  }

  int line() {
    // The last character read is left out: after a number, it is the one that ended it.
    const std::streamoff read = in_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    for (; counted_ + 1 < read; ++counted_) {
      line_ += text_[counted_] == '\n' ? 1 : 0;
    }
    return line_;
  }

  Node::Item item(Value value) {
    const Node::Item& parent = open_.back();
    Node::Item made = parent.value.is<Record>() ? key_ : Node::Item{parent.name, line()};
    made.value = std::move(value);
    return made;
  }

  bool add(Value value) {
    open_.back().children.push_back(item(std::move(value)));
    return true;
  }

  bool open(Value container) {
    open_.push_back(item(std::move(container)));
    return open_.size() <= kMaxJsonDepth + 1 || refuse();
  }

  bool close() {
    Node::Item closed = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(closed));
    return true;
  }

  const std::string& text_;
  std::istringstream in_;
  std::string file_;
  Faults& faults_;
  std::vector<Node::Item> open_;
  Node::Item key_;
  std::streamoff counted_ = 0;
  int line_ = 1;
};

Value value_of(const Node::Item& item) {
  Value value = item.value;
  for (const Node::Item& child : item.children) {
    if (auto* record = value.get<Record>()) {
      record->set(child.name, value_of(child));
    } else {
      value.get<Array>()->push_back(value_of(child));
    }
  }
  return value;
}

}  // namespace

std::optional<Node> Node::read(const Path& folder, const std::string& file, Faults& faults) {
  const Result<std::string> text = read_text(folder / file);
  if (!text) {
    faults.push_back({file, 1, text.error().code, text.error().message,
                      exists(folder / file) ? "save it as UTF-8" : "check the folder's name"});
    return std::nullopt;
  }
  auto root = ItemBuilder(*text, file, faults).build();
  if (!root) {
    return std::nullopt;
  }
  root->name = file;
  const auto held = std::make_shared<const File>(File{file, &faults, *std::move(root)});
  return Node(held, &held->root, true);
}

Node::Node(std::shared_ptr<const File> file, const Item* item, bool present)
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
  return present_ && item_->value.is<Record>();
}

bool Node::is_array() const {
  return present_ && item_->value.is<Array>();
}

bool Node::is_text() const {
  return present_ && item_->value.is<std::string>();
}

Node Node::operator[](std::string_view key) const {
  const Item* member = is_object() ? named(item_->children, key) : nullptr;
  return {file_, member ? member : item_, member && !member->value.is_null()};
}

std::vector<Node> Node::members() const {
  std::vector<Node> nodes;
  if (!is_object()) {
    wrong_kind("an object");
    return nodes;
  }
  for (const Item& child : item_->children) {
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
  for (const Item& child : item_->children) {
    nodes.push_back({file_, &child, true});
  }
  return nodes;
}

Value Node::value() const {
  return present_ ? value_of(*item_) : Value();
}

std::string Node::text(const std::string& otherwise) const {
  if (!is_text()) {
    wrong_kind("a string");
    return otherwise;
  }
  return item_->value.text();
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
  if (!present_ || !item_->value.is<bool>()) {
    wrong_kind("true or false");
    return otherwise;
  }
  return item_->value.truthy();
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
