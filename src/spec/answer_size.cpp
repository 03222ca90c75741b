#include "spec/answer_size.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

constexpr size_t kLongestString = 1000;
constexpr size_t kLongestUrl = 2000;
constexpr size_t kLongestText = 10'000;
/// Of a json value, and of a whole list or record, as JSON.
constexpr size_t kLongestJson = 20'000;
constexpr size_t kMostListItems = 200;

bool is_deeper_than(const Value& value, int depth) {
  if (!value.is<Array>() && !value.is<Record>()) {
    return false;
  }
  const auto too_deep = [depth](const Value& inner) { return is_deeper_than(inner, depth - 1); };
  return depth == 0 || std::ranges::any_of(value.array(), too_deep) ||
         std::ranges::any_of(value.record(), too_deep, &Record::Entry::second);
}

/// The length that the field itself allows, if its `max` is one.
size_t declared_length(const Type& type) {
  using enum Type::Kind;
  const bool is_length = has(std::array{id, string, text, url, email, json}, type.kind);
  return is_length ? static_cast<size_t>(std::max(0.0, type.max.number())) : 0;
}

size_t longest_text(const Type& type) {
  using enum Type::Kind;
  if (const size_t declared = declared_length(type); declared > 0) {
    return declared;
  }
  if (type.kind == json) {
    return kLongestJson;
  }
  return type.kind == text ? kLongestText : type.kind == url ? kLongestUrl : kLongestString;
}

/// Enough for the lengths that the field and its members declare.
size_t longest_whole(const Type& type) {
  size_t declared = declared_length(type) * (type.list ? kMostListItems : 1);
  for (const Field& member : type.fields) {
    declared += longest_whole(member.type) - kLongestJson;
  }
  return kLongestJson + declared;
}

/// What is wrong, to follow the field's label. Empty if nothing is.
std::string excess_of(const Type& type, const Value& given, bool is_item = false) {
  const bool is_whole_json = type.kind == Type::Kind::json && (is_item || !type.list);
  if (given.is<std::string>() || is_whole_json) {
    const size_t length = given.is<std::string>() ? count_characters(trim(given.text()))
                                                  : count_characters(to_json(given));
    return length > longest_text(type)
               ? fmt::format("must be at most {} characters long", longest_text(type))
               : "";
  }
  if (given.array().size() > kMostListItems) {
    return fmt::format("must have at most {} items", kMostListItems);
  }
  std::string excess;
  for (const Value& item : given.array()) {
    excess = excess.empty() ? excess_of(type, item, true) : excess;
  }
  for (const auto& [name, value] : given.record()) {
    const auto member = std::ranges::find(type.fields, name, &Field::name);
    if (excess.empty() && (member != type.fields.end() || name == "not")) {
      excess = excess_of(member != type.fields.end() ? member->type : type, value);
    }
  }
  if (excess.empty() && !is_item && count_characters(to_json(given)) > longest_whole(type)) {
    return fmt::format("must be at most {} characters long in all", longest_whole(type));
  }
  return excess;
}

}  // namespace

Result<> check_answer_size(const Field& field, const Value& given, bool from_staff) {
  std::string excess;
  if (is_deeper_than(given, kDeepestAnswer)) {
    excess = fmt::format("must not be nested more than {} deep", kDeepestAnswer);
  } else if (!from_staff) {
    excess = excess_of(field.type, given);
  }
  if (excess.empty()) {
    return {};
  }
  return Error{"invalid", fmt::format("{} {}.", field.label, excess), field.name};
}

}  // namespace decant
