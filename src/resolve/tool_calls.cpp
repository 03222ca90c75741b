#include "resolve/tool_calls.hpp"

#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kLongestName = 200;

/// "The blue mug" may also tell a colour, which is kept unless the model gave one.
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
    const bool goes_with_it = told && (!told->facet.empty() || !told->type.entity.empty());
    if (name == field.name || (goes_with_it && !arguments.said.contains(name))) {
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
  for (const auto& [name, given] : Record(arguments.said)) {
    const Field& field = *named(shape.input, name);
    if (given.is<std::string>() && (!field.type.entity.empty() || !field.facet.empty())) {
      TRY(read_named(chooser, shape, field, given.text(), arguments));
    }
  }
  return arguments;
}

}  // namespace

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
