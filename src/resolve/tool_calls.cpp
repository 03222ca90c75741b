#include "resolve/tool_calls.hpp"

#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kLongestName = 200;

/// "The blue mug" also tells a colour and a variant.
Result<> read_named(const Chooser& chooser, const Shape& shape, const Field& field,
                    const std::string& words, Arguments& arguments) {
  const Reading reading = TRY(chooser.read(shorten(words, kLongestName)));
  const Arguments read = TRY(reading.arguments_for(shape));
  for (const Unclear& unclear : read.unclear) {
    if (unclear.argument == field.name) {
      arguments.said.erase(field.name);
      arguments.unclear.push_back(unclear);
    }
  }
  for (const auto& [name, value] : read.said.contains(field.name) ? read.said : Record()) {
    const Field* told = named(shape.input, name);
    const bool goes_with_it =
        told && !field.type.entity.empty() &&
        (!told->facet.empty() || (!told->type.entity.empty() && !arguments.said.contains(name)));
    if (name == field.name || goes_with_it) {
      arguments.said.set(name, value);
    }
  }
  return {};
}

Result<Arguments> arguments_of_call(const Chooser& chooser, const ToolCall& call) {
  const Shape& shape = *call.shape;
  Arguments arguments;
  for (const Field& field : shape.input) {
    const Value& given = call.arguments[field.name];
    const bool is_offered =
        (!field.hidden || !field.facet.empty()) && field.type.kind != Type::Kind::file;
    if (is_offered && !given.is_null() && given != Value("")) {
      arguments.said.set(field.name, given);
    }
  }
  // A row is read with its facets, since "mug" and "blue" name another than "mug" alone.
  const Record given = arguments.said;
  std::string facets;
  for (const auto& [name, words] : given) {
    if (const Field& field = *named(shape.input, name);
        words.is<std::string>() && !field.facet.empty()) {
      const Value known = TRY(value_named(chooser, shape, field, words.text()));
      arguments.said.set(name, known.is_null() ? words : known);
      facets += words.text() + " ";
    }
  }
  for (const auto& [name, words] : given) {
    if (const Field& field = *named(shape.input, name);
        words.is<std::string>() && !field.type.entity.empty()) {
      TRY(read_named(chooser, shape, field, facets + words.text(), arguments));
    }
  }
  return arguments;
}

}  // namespace

Result<Value> value_named(const Chooser& chooser, const Shape& shape, const Field& field,
                          const std::string& words) {
  // A bare "M" or "1001" means something only after "size" or "order".
  for (const std::string& phrase : {words, name_as_words(field.name) + " " + words}) {
    const Reading reading = TRY(chooser.read(shorten(phrase, kLongestName)));
    const Arguments read = TRY(reading.arguments_for(shape));
    if (read.said[field.name].truthy() && read.unexplained.empty()) {
      return read.said[field.name];
    }
  }
  return Value();
}

Result<Understanding> resolve_calls(const Chooser& chooser, const std::vector<ToolCall>& calls) {
  Understanding heard{
      .outcome = Understanding::Outcome::shape, .best = calls[0].shape->name, .confidence = 1};
  for (const ToolCall& call : calls) {
    heard.requests.push_back({call.shape->name, TRY(arguments_of_call(chooser, call))});
  }
  heard.arguments = heard.requests[0].arguments;
  heard.is_settled = true;
  return heard;
}

}  // namespace decant
