// The references inside plans, phrases and chips.
#include <fmt/core.h>

#include <cctype>

#include "base/text.hpp"
#include "spec/expression.hpp"
#include "tools/fishtea/flat.hpp"

namespace decant {

namespace {

Value reword_text(std::string_view text, const FindMeaning& find) {
  std::string worded;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view path = text[at] == '$' ? leading_path(text.substr(at + 1)) : "";
    if (path.empty()) {
      worded += text[at];
      continue;
    }
    const FlatMeaning meaning = find(split(path, '.'));
    if (meaning.path.empty() && path.size() + 1 == text.size()) {
      return meaning.literal;
    }
    if (meaning.path.empty() && text == fmt::format("[${}]", path)) {
      return items_of(meaning.literal);
    }
    // In `$$price` the sign was the author's to write. Money now brings its own.
    if (worded.ends_with('$') && base_of(meaning.type) == "money") {
      worded.pop_back();
    }
    worded += meaning.path.empty() ? as_plain_text(meaning.literal) : "$" + meaning.path;
    at += path.size();
  }
  return worded;
}

}  // namespace

Value reword(const Value& expression, const FindMeaning& find) {
  if (expression.is<Array>()) {
    Array items;
    for (const Value& item : expression.array()) {
      items.push_back(reword(item, find));
    }
    return items;
  }
  if (expression.is<Record>()) {
    Record members;
    for (const auto& [name, member] : expression.record()) {
      members.set(name, reword(member, find));
    }
    return members;
  }
  return expression.is<std::string>() ? reword_text(expression.text(), find) : expression;
}

std::string slots_as_references(std::string_view label) {
  std::string worded;
  while (!label.empty()) {
    const std::string_view path = label[0] == '{' ? leading_path(label.substr(1)) : "";
    const bool is_slot = !path.empty() && label.substr(path.size() + 1).starts_with('}');
    worded += is_slot ? fmt::format("${}", path) : std::string(1, label[0]);
    label.remove_prefix(is_slot ? path.size() + 2 : 1);
    if (is_slot && !label.empty() &&
        (std::isalnum(static_cast<unsigned char>(label[0])) != 0 || label[0] == '_')) {
      worded += ' ';  // Or the letters would lengthen the reference.
    }
  }
  return worded;
}

}  // namespace decant
