#include "spec/expression.hpp"

#include <cctype>

#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

const Value& follow_path(const Record& scope, std::string_view path) {
  const size_t dot = path.find('.');
  const Value& first = scope[path.substr(0, dot)];
  return dot == std::string_view::npos ? first : first.at(path.substr(dot + 1));
}

/// The path, if the text is exactly one reference.
std::string_view whole_reference(std::string_view text) {
  const bool whole =
      text.starts_with('$') && leading_path(text.substr(1)).size() + 1 == text.size();
  return whole ? text.substr(1) : std::string_view();
}

/// The name in a `{name? text}` that the text starts with.
std::string_view leading_condition(std::string_view text) {
  const std::string_view path = text.starts_with('{') ? leading_path(text.substr(1)) : "";
  const bool closed = text.find('}') != std::string_view::npos;
  return !path.empty() && closed && text[path.size() + 1] == '?' ? path : "";
}

WriteReference as_displayed(const Locale& locale) {
  return [&](std::string_view, const Value& value) { return locale.display(value); };
}

}  // namespace

std::string_view leading_path(std::string_view text) {
  if (text.empty() || std::isalpha(static_cast<unsigned char>(text[0])) == 0) {
    return {};
  }
  size_t end = 1;
  while (end < text.size() &&
         (is_name_character(text[end]) ||
          (text[end] == '.' && end + 1 < text.size() && is_name_character(text[end + 1])))) {
    ++end;
  }
  return text.substr(0, end);
}

Value evaluate(const Value& expression, const Record& scope, const Locale& locale) {
  return evaluate(expression, scope, as_displayed(locale));
}

Value evaluate(const Value& expression, const Record& scope, const WriteReference& write) {
  if (expression.is<Array>()) {
    Array items;
    for (const Value& item : expression.array()) {
      items.push_back(evaluate(item, scope, write));
    }
    return items;
  }
  if (expression.is<Record>()) {
    Record members;
    for (const auto& [name, member] : expression.record()) {
      Value value = evaluate(member, scope, write);
      const bool emptied = member.truthy() && value == Value(Record{});
      if ((!value.is_null() && !emptied) || member.is_null()) {
        members.set(name, std::move(value));
      }
    }
    return members;
  }
  if (!expression.is<std::string>()) {
    return expression;
  }
  const std::string_view text = expression.text();
  if (const auto path = whole_reference(text); !path.empty()) {
    return follow_path(scope, path);
  }
  const bool bracketed = text.starts_with('[') && text.ends_with(']');
  if (const auto path = whole_reference(bracketed ? text.substr(1, text.size() - 2) : "");
      !path.empty()) {
    const Value& value = follow_path(scope, path);
    return value.is<Array>() ? value : Array(value.is_null() ? 0 : 1, value);
  }
  return substitute(text, scope, write);
}

std::string interpolate(std::string_view wording, const Record& scope, const Locale& locale) {
  return substitute(wording, scope, as_displayed(locale));
}

std::string as_plain_text(const Value& value) {
  return value.is_null() || value.is<std::string>() ? value.text() : to_json(value);
}

std::string substitute(std::string_view wording, const Record& scope, const WriteReference& write) {
  std::string text;
  while (!wording.empty()) {
    const std::string_view path = wording[0] == '$' ? leading_path(wording.substr(1)) : "";
    const std::string_view condition = leading_condition(wording);
    size_t used = 1;
    if (!path.empty()) {
      text += write(path, follow_path(scope, path));
      used += path.size();
    } else if (!condition.empty()) {
      used += wording.find('}');
      const size_t begin = condition.size() + 2;
      if (follow_path(scope, condition).truthy()) {
        text += substitute(wording.substr(begin, used - 1 - begin), scope, write);
      }
    } else {
      text += wording[0];
    }
    wording.remove_prefix(used);
  }
  return text;
}

Strings names_used(const Value& expression) {
  Strings names;
  const auto add = [&](std::string_view path) {
    const std::string name(path.substr(0, path.find('.')));
    if (!name.empty() && !has(names, name)) {
      names.push_back(name);
    }
  };
  for (const Value& item : expression.array()) {
    std::ranges::for_each(names_used(item), add);
  }
  for (const auto& [name, member] : expression.record()) {
    std::ranges::for_each(names_used(member), add);
  }
  for (std::string_view text = expression.text(); !text.empty(); text.remove_prefix(1)) {
    add(text[0] == '$' ? leading_path(text.substr(1)) : leading_condition(text));
  }
  return names;
}

}  // namespace decant
