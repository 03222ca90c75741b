// How a row, or any record, reads: which field plays which role, and what is left as facts.
#pragma once

#include "pour/pour.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Without its address or actions. A row's `_titles` name the rows that its references point to.
Item item_of(const Value& value, const Spec& spec);

/// False only for a row whose `available` role says so.
bool is_available(const Value& value, const Spec& spec);
/// Whether any field that `show.available` names is true or above zero. Nothing if all are null.
std::optional<bool> availability(const Record& row, const Entity* entity);

/// `[{label, value}]`, a record's plain members, or one bare value, as facts.
std::vector<Fact> facts_of(const Value& value, const Locale& locale);

/// Without the members, at any depth, that only the engine needs.
Value public_data(const Value& value);

}  // namespace decant
