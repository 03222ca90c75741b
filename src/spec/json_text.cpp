#include "spec/json_text.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kJsonColumns = 100;

/// Cuts up text that is known to be JSON.
class JsonCutter {
 public:
  explicit JsonCutter(std::string_view text) : rest_(text), uncounted_(text) {}

  JsonText whole() {
    JsonText root{.before = take(rest_.starts_with("\xEF\xBB\xBF") ? 3 : 0)};
    root.before += trivia();
    root.line = line();
    read_value(root);
    root.after = rest_;
    return root;
  }

 private:
  int line() {
    line_ += static_cast<int>(std::count(uncounted_.begin(), rest_.begin(), '\n'));
    uncounted_ = rest_;
    return line_;
  }

  std::string take(size_t bytes) {
    std::string taken(rest_.substr(0, bytes));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string trivia(const char* spaces = " \t\r\n") {
    std::string text = take(rest_.find_first_not_of(spaces));
    while (rest_.starts_with('/')) {
      text += take(rest_[1] == '/' ? rest_.find_first_of("\r\n") : rest_.find("*/", 2) + 2);
      text += take(rest_.find_first_not_of(spaces));
    }
    return text;
  }

  std::string scalar() {
    if (rest_[0] != '"') {
      return take(rest_.find_first_of(" \t\r\n,]}/"));
    }
    size_t end = 1;
    while (rest_[end] != '"') {
      end += rest_[end] == '\\' ? 2 : 1;
    }
    return take(end + 1);
  }

  /// The trivia up to the end of the line, if nothing else stands there.
  std::string end_of_line() {
    const std::string_view start = rest_;
    std::string text = trivia(" \t");
    if (rest_[0] == '\r' || rest_[0] == '\n') {
      return text;
    }
    rest_ = start;
    return {};
  }

  void read_child(JsonText& child, bool keyed) {
    if (keyed) {
      child.head = scalar();
      child.name = parse_json(child.head)->text();
      child.head += trivia();
      child.head += take(1);
      child.head += trivia();
    }
    read_value(child);
    const std::string_view start = rest_;
    if (std::string gap = trivia(); rest_[0] == ',') {
      child.gap = std::move(gap);
      take(1);
    } else {
      rest_ = start;
    }
    child.after = end_of_line();
  }

  void read_value(JsonText& node) {
    if (rest_[0] != '{' && rest_[0] != '[') {
      node.token = scalar();
      return;
    }
    node.token = take(1);
    for (node.closing = trivia(); rest_[0] != '}' && rest_[0] != ']'; node.closing = trivia()) {
      node.children.push_back({.before = node.closing, .line = line()});
      read_child(node.children.back(), node.is_object());
    }
    take(1);
  }

  std::string_view rest_;
  std::string_view uncounted_;
  int line_ = 1;
};

void print_value(const JsonText& node, std::string& out) {
  out += node.token;
  bool in_comment = false;
  const auto go_on = [&](const std::string& trivia) {
    // After an edit, what follows a line's comment may be something that stood in mid-line.
    const bool breaks = trivia.starts_with('\n') || trivia.starts_with('\r');
    out += in_comment && !breaks ? "\n" + trivia : trivia;
  };
  for (const JsonText& child : node.children) {
    go_on(child.before);
    out += child.head;
    print_value(child, out);
    out += child.gap + (&child == &node.children.back() ? "" : ",") + child.after;
    in_comment = child.after.find("//") != std::string::npos;
  }
  if (node.is_object() || node.is_array()) {
    go_on(node.closing);
    out += node.is_object() ? '}' : ']';
  }
}

void shift_lines(std::string& text, int columns) {
  for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
    const size_t end = std::min(text.find_first_not_of(' ', at + 1), text.size());
    if (end == text.size() || (text[end] != '\n' && text[end] != '\r')) {
      const int width = static_cast<int>(end - at - 1);
      text.replace(at + 1, width, std::max(0, width + columns), ' ');
    }
  }
}

/// `margin` is the indentation of the value's line, and `column` where on it the value starts.
std::string laid_out(const Value& value, size_t margin, size_t column) {
  if (value.array().empty() && value.record().empty()) {
    return to_json(value);
  }
  Strings members;
  for (const Value& item : value.array()) {
    members.push_back(laid_out(item, margin + 2, margin + 2));
  }
  for (const auto& [name, member] : value.record()) {
    const std::string head = to_json(name) + ": ";
    members.push_back(head + laid_out(member, margin + 2, margin + 2 + head.size()));
  }
  const bool is_array = value.is<Array>();
  std::string line = is_array ? "[" + join(members, ", ") + "]" : "{ " + join(members, ", ") + " }";
  if (!has(line, '\n') && column + count_characters(line) < kJsonColumns) {
    return line;
  }
  const std::string next_line = "\n" + std::string(margin + 2, ' ');
  return line.front() + next_line + join(members, "," + next_line) + "\n" +
         std::string(margin, ' ') + line.back();
}

}  // namespace

Result<JsonText> JsonText::parse(std::string_view text) {
  TRY(parse_json(text, JsonComments::allow));
  return JsonCutter(text).whole();
}

std::string JsonText::print() const {
  std::string out = before;
  print_value(*this, out);
  return out + after;
}

Value JsonText::value() const {
  std::string text;
  print_value(*this, text);
  return *parse_json(text, JsonComments::allow);
}

JsonText& JsonText::append(const std::string& key, const Value& member) {
  JsonText child = JsonCutter(laid_out(member, 0, 0)).whole();
  if (is_object()) {
    child.name = key;
    child.head = to_json(key) + ": ";
  }
  if (!children.empty()) {
    const std::string& last = children.back().before;
    const size_t line = last.rfind('\n');
    const size_t end = last.find_first_not_of(" \t", line + 1);
    child.before = line == std::string::npos
                       ? " "
                       : (has(last, '\r') ? "\r" : "") + last.substr(line, end - line);
  }
  return children.emplace_back(std::move(child));
}

std::optional<size_t> JsonText::indentation() const {
  const size_t line = before.rfind('\n');
  if (line == std::string::npos) {
    return std::nullopt;
  }
  return std::min(before.find_first_not_of(' ', line + 1), before.size()) - line - 1;
}

void JsonText::shift(int columns) {
  for (std::string* trivia : {&before, &head, &closing}) {
    shift_lines(*trivia, columns);
  }
  for (JsonText& child : children) {
    child.shift(columns);
  }
}

Result<std::string> append_text(std::string_view json, const Strings& path, std::string_view text) {
  JsonText root = TRY(JsonText::parse(json));
  JsonText* at = &root;
  for (const std::string& key : path) {
    JsonText* member = at->is_object() ? named(at->children, key) : nullptr;
    if (!member && (!at->is_object() || &key != &path.back())) {
      return Error{"unknown_name", fmt::format("the file has no {}", join(path, "."))};
    }
    at = member ? member : &at->append(key, Array());
  }
  if (const Value held = at->value(); held.is_null() || held.is<std::string>()) {
    if (std::string token = std::exchange(at->token, "["); !held.is_null()) {
      at->children.push_back({.token = std::move(token)});
    }
  }
  if (!at->is_array()) {
    return Error{"wrong_kind", fmt::format("{} is not an array", join(path, "."))};
  }
  if (!has(at->value().array(), Value(text))) {
    at->append("", text);
  }
  return root.print();
}

std::string lay_out_json(const Value& value) {
  return laid_out(value, 0, 0) + "\n";
}

}  // namespace decant
