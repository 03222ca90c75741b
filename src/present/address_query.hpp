// A read's arguments in the query of its address.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "spec/spec.hpp"

namespace decant {

using QueryPairs = std::vector<std::pair<std::string, std::string>>;

/// `dates.from` is a member, and a name that is repeated is a list.
QueryPairs query_pairs(const std::string& name, const Value& value);

/// The shape's address with the arguments that are not their defaults. Empty if it has none.
std::string address_with_query(const Spec& spec, const Shape& shape, const Record& args,
                               const Record& scope);

/// The pairs of the target's query that have a value, decoded.
QueryPairs pairs_in(std::string_view target);

/// Those that are the shape's arguments, as a form would give them. `page` is not among them.
Record arguments_in_query(const Shape& shape, const QueryPairs& pairs);

}  // namespace decant
