#include "tools/rasa/annotation.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/expression.hpp"
#include "tools/rasa/yaml.hpp"

namespace decant::rasa {

namespace {

/// The label that the text starts with, brackets and all. Empty if it starts with none.
std::string_view leading_label(std::string_view text) {
  const char closer = text.starts_with('(')    ? ')'
                      : text.starts_with('{')  ? '}'
                      : text.starts_with("[{") ? ']'
                                               : '\0';
  const size_t end = closer == '\0' ? std::string_view::npos : text.find(closer);
  return end == std::string_view::npos || end < 2 ? "" : text.substr(0, end + 1);
}

Result<Annotation> read_label(std::string_view label) {
  Annotation annotation;
  if (label.starts_with('(')) {
    const std::string_view inside = label.substr(1, label.size() - 2);
    const size_t colon = inside.find(':');
    annotation.entity = trim(inside.substr(0, colon));
    std::erase(annotation.entity, '"');
    annotation.value = colon == std::string_view::npos ? "" : trim(inside.substr(colon + 1));
  } else if (const Result<Value> json = parse_json(label)) {
    const Value& first = json->is<Array>() ? json->at("0") : *json;
    annotation.entity = first["entity"].text();
    annotation.role = first["role"].text();
    annotation.value = as_plain_text(first["value"]);
  }
  if (annotation.entity.empty()) {
    return bad_project(fmt::format("{} does not name an entity", shorten(label, 60)));
  }
  return annotation;
}

}  // namespace

Result<Annotated> read_annotated(std::string_view example) {
  Annotated read;
  for (size_t closes = 0; (closes = example.find(']')) != std::string_view::npos;) {
    const size_t opens = example.rfind('[', closes);
    const bool has_words = opens != std::string_view::npos && opens + 1 < closes;
    const std::string_view label = has_words ? leading_label(example.substr(closes + 1)) : "";
    if (label.empty()) {
      read.text += example.substr(0, closes + 1);
    } else {
      const std::string_view words = example.substr(opens + 1, closes - opens - 1);
      Annotation& annotation = read.annotations.emplace_back(TRY(read_label(label)));
      annotation.begin = (read.text += example.substr(0, opens)).size();
      annotation.end = (read.text += words).size();
      annotation.value = annotation.value.empty() ? trim(words) : annotation.value;
    }
    example.remove_prefix(closes + 1 + label.size());
  }
  read.text += example;
  return read;
}

std::string as_example(const Annotated& example,
                       const std::function<std::string(const Annotation&)>& argument_of) {
  const auto text_between = [&](size_t begin, size_t end) {
    std::string text = printable(example.text.substr(begin, end - begin));
    replace_each(text, "](", "] (");
    return text;
  };
  std::string line;
  size_t done = 0;
  for (const Annotation& annotation : example.annotations) {
    if (const std::string argument = argument_of(annotation); !argument.empty()) {
      line += fmt::format("{}[{}]({})", text_between(done, annotation.begin),
                          text_between(annotation.begin, annotation.end), argument);
      done = annotation.end;
    }
  }
  line += text_between(done, example.text.size());
  // What would read as a heading or a comment loses its first marks.
  std::string_view rest = trim(line);
  while (rest.starts_with('#') || rest.starts_with('/')) {
    rest = trim(rest.substr(1));
  }
  return std::string(rest);
}

}  // namespace decant::rasa
