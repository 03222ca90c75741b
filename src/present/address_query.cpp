#include "present/address_query.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "present/chips.hpp"

namespace decant {

namespace {

constexpr size_t kMostQueryPairs = 40;

void add_query_value(Record& holder, const std::string& name, const std::string& text) {
  Strings values = holder[name].texts();
  values.push_back(text);
  holder.set(name, values.size() == 1 ? Value(text) : Value(values));
}

}  // namespace

QueryPairs query_pairs(const std::string& name, const Value& value) {
  QueryPairs pairs;
  for (const Value& item : value.array()) {
    std::ranges::move(query_pairs(name, item), std::back_inserter(pairs));
  }
  for (const auto& [member, item] : value.record()) {
    std::ranges::move(query_pairs(fmt::format("{}.{}", name, member), item),
                      std::back_inserter(pairs));
  }
  if (!value.is_null() && !value.is<Array>() && !value.is<Record>()) {
    pairs.emplace_back(name, value.is<std::string>() ? value.text()
                             : value.is<Money>()     ? value.get<Money>()->decimal()
                                                     : to_json(value));
  }
  return pairs;
}

std::string address_with_query(const Spec& spec, const Shape& shape, const Record& args,
                               const Record& scope) {
  if (!shape.address) {
    return address_of(spec, shape, scope);
  }
  const std::string& row = shape.address->argument;
  const std::string path =
      address_of(spec, shape, row.empty() ? Record() : Record{{row, scope[row]}});
  Strings query;
  for (const Field& field : shape.input) {
    for (const auto& [name, text] : field.name == row || args[field.name] == field.type.fallback
                                        ? QueryPairs()
                                        : query_pairs(field.name, args[field.name])) {
      query.push_back(name + "=" + percent_encode(text));
    }
  }
  return path.empty() || query.empty() ? path : path + "?" + join(query, "&");
}

QueryPairs pairs_in(std::string_view target) {
  std::string query(target.substr(std::min(target.find('?'), target.size() - 1) + 1));
  std::ranges::replace(query, '+', ' ');
  QueryPairs pairs;
  for (const std::string& pair : split(query, '&')) {
    const size_t equals = std::min(pair.find('='), pair.size() - 1);
    const std::string text = pair.empty() ? "" : percent_decode(pair.substr(equals + 1));
    if (!text.empty() && valid_utf8(text) && pairs.size() < kMostQueryPairs) {
      pairs.emplace_back(percent_decode(pair.substr(0, equals)), text);
    }
  }
  return pairs;
}

Record arguments_in_query(const Shape& shape, const QueryPairs& pairs) {
  Record args;
  for (const auto& [key, text] : pairs) {
    const Strings path = split(key, '.');
    const Field* field = path.empty() || path.size() > 2 ? nullptr : named(shape.input, path[0]);
    if (!field || field->name == "page" || !shape.address ||
        field->name == shape.address->argument || !valid_utf8(key)) {
      continue;
    }
    if (path.size() == 1) {
      add_query_value(args, key, text);
      continue;
    }
    Record members = args[field->name].record();
    add_query_value(members, path[1], text);
    args.set(field->name, std::move(members));
  }
  return args;
}

}  // namespace decant
