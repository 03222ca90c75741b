#include "run/arguments.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

/// Past this a double is not exact.
constexpr double kLargestWhole = 9e15;

Value as_whole(const Value& value) {
  const auto* real = value.get<double>();
  return real && std::trunc(*real) == *real && std::fabs(*real) < kLargestWhole
             ? Value(static_cast<int64_t>(*real))
             : value;
}

bool is_names(const Value& value) {
  return value.is<std::string>() ||
         (value.is<Array>() && std::ranges::all_of(value.array(), &Value::is<std::string>));
}

/// What the option must be, if it is not. Null for any other member.
const char* wanted_of(std::string_view name, const Value& value) {
  if (name == "limit" || name == "page") {
    return value.is<int64_t>() ? nullptr : "a whole number";
  }
  if (name == "text" || name == "field") {
    return value.is<std::string>() ? nullptr : "text";
  }
  if (name == "order") {
    return is_names(value) ? nullptr : "a field's name, or a list of them";
  }
  // Lua's empty table is a list.
  return name != "where" || value.is<Record>() || value == Value(Array()) ? nullptr : "a filter";
}

/// The name of a member, at any depth, that evaluating the expression would drop or leave null.
std::optional<std::string> lost_member(const std::string& name, const Value& expression,
                                       const Record& scope, const Locale& locale) {
  for (const auto& [inner, member] : expression.record()) {
    if (auto lost = lost_member(inner, member, scope, locale)) {
      return lost;
    }
  }
  if (!expression.is<std::string>()) {
    return std::nullopt;
  }
  const Value value = evaluate(expression, scope, locale);
  return value.is_null() || value == Value(Record()) ? std::optional(name) : std::nullopt;
}

}  // namespace

Result<Record> checked_arguments(const EntityCall* call, Record with) {
  for (const std::string& name : kQueryOptions) {
    // In a write, every member but `where` is a field.
    Value* value = call && call->writes() && name != "where" ? nullptr : with.find(name);
    if (!value || value->is_null()) {
      continue;
    }
    *value = as_whole(*value);
    if (const char* wanted = wanted_of(name, *value)) {
      return Error{"bad_query", fmt::format("\"{}\" must be {}, not {}", name, wanted,
                                            shorten(to_json(*value), 40))};
    }
  }
  if (Value* id = with.find("id")) {
    *id = as_whole(*id);
    *id = id->is<int64_t>() ? Value(std::to_string(id->integer())) : *id;
    if (call && call->writes() && call->operation < EntityCall::Operation::update &&
        !id->is_null() && !id->is<std::string>()) {
      return Error{"bad_query", "\"id\" must be text or a whole number"};
    }
  }
  return with;
}

bool selects_rows(const EntityCall& call, std::string_view member) {
  return call.operation == EntityCall::Operation::remove ||
         (call.operation == EntityCall::Operation::update && (member == "id" || member == "where"));
}

Error missing_in_filter(const EntityCall& call, std::string_view member) {
  return {"bad_query",
          fmt::format("\"{}\" has no value, and without it the filter would match other {} rows",
                      member, call.entity->name)};
}

Result<> check_step_filter(const Spec& spec, const Step& step, const Record& scope) {
  const auto call = entity_call(spec, step.call);
  for (const auto& [name, member] : step.with.record()) {
    if (call && selects_rows(*call, name)) {
      if (const auto lost = lost_member(name, member, scope, spec.business.locale)) {
        return missing_in_filter(*call, *lost);
      }
    }
  }
  return {};
}

}  // namespace decant
