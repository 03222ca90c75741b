#include "spec/tool_schema.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace decant {

namespace {

Record schema_of_kind(const Type& type, const Locale& locale) {
  using enum Type::Kind;
  Record day{{"type", "string"}, {"format", "date"}};
  switch (type.kind) {
    case integer:
      return {{"type", "integer"}};
    case number:
    case money:
      return {{"type", "number"}};
    case boolean:
      return {{"type", "boolean"}};
    case email:
      return {{"type", "string"}, {"format", "email"}};
    case date:
      return day;
    case daterange:
      return {{"type", "object"},
              {"properties", Record{{"from", day}, {"to", day}}},
              {"required", Strings{"from", "to"}}};
    case choice:
      return {{"type", "string"}, {"enum", type.values}};
    case record:
      return object_schema(type.fields, locale);
    case json:
      return {};
    default:
      return {{"type", "string"}};
  }
}

/// What the schema's own keywords cannot say.
std::string how_written(const Field& field, const Locale& locale) {
  using enum Type::Kind;
  switch (field.type.kind) {
    case reference:
      return fmt::format("The id or the name of a {}", name_as_words(field.type.entity));
    case money:
      return "In " + locale.currency();
    case time:
      return "HH:MM";
    case timestamp:
      return "ISO 8601";
    default:
      return field.searches.empty() ? "" : "Words to search for";
  }
}

Record schema_of_field(const Field& field, const Locale& locale) {
  const Type& type = field.type;
  Record schema = schema_of_kind(type, locale);
  for (const auto& [keyword, bound] : Record{{"minimum", type.min}, {"maximum", type.max}}) {
    if (type.is_numeric() && bound.is_number()) {
      schema.set(keyword, bound);
    }
  }
  if (type.list) {
    schema = {{"type", "array"}, {"items", schema}};
  }
  Strings said{fold(field.label) == name_as_words(field.name) ? "" : field.label, field.doc,
               how_written(field, locale)};
  std::erase(said, "");
  if (!said.empty()) {
    schema.set("description", join(said, ". "));
  }
  if (!type.fallback.is_null()) {
    schema.set("default", type.fallback);
  }
  return schema;
}

}  // namespace

bool suits_a_tool(const Shape& shape) {
  return std::ranges::none_of(shape.input, [](const Field& field) {
    return field.type.kind == Type::Kind::file && field.type.required();
  });
}

Record object_schema(const std::vector<Field>& fields, const Locale& locale) {
  Record properties;
  Strings required;
  for (const Field& field : fields) {
    if (field.type.kind == Type::Kind::file) {
      continue;
    }
    properties.set(field.name, schema_of_field(field, locale));
    if (field.type.required() && field.unless.empty() && !field.remember) {
      required.push_back(field.name);
    }
  }
  return {{"type", "object"}, {"properties", properties}, {"required", required}};
}

}  // namespace decant
