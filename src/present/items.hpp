// How a row, or any record, reads: which field plays which role, and what is left as facts.
#pragma once

#include "pour/pour.hpp"
#include "spec/spec.hpp"

namespace decant {

/// Without its address or actions. A row's `_titles` name the rows that its references point to.
Item item_of(const Value& stored, const Spec& spec);

/// The row as a managed page or table shows it: its title, its picture, and with `facts` its
/// fields.
Item managed_item(const Value& row, const Spec& spec, const Managed& managed, bool facts);

/// The record with the roles and facts that a shape's own `show` gives it.
Value with_show(Value value, const Record& show, const Record& args, const Spec& spec);

/// One field of a row: none if it is empty, and one for each of its files.
std::vector<Fact> facts_for(const Field& field, const Value& row, const Locale& locale);

/// False only for a row whose `available` role says so.
bool is_available(const Value& value, const Spec& spec);
/// Whether any field that `show.available` names is true or above zero. Nothing if all are null.
std::optional<bool> availability(const Record& row, const Entity* entity);

/// `[{label, value}]`, a record's plain members, or one bare value, as facts.
std::vector<Fact> facts_of(const Value& value, const Locale& locale);

/// Without the members, at any depth, that only the engine needs.
Value public_data(const Value& value);

}  // namespace decant
