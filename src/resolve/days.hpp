// Dates as they are read against the date that is being changed.
#pragma once

#include "resolve/binding.hpp"

namespace decant {

/// With what the words leave out taken from `held`: "the 11th" is in its month, and "Sunday" is the
/// nearest, or with `onward` the next. A date that is counted from today stays as it is.
When read_near(const Binding& binding, const When& when, Date held, bool onward = false);

/// Whether a date of the row is that day, or a range of it holds that day.
bool falls_on(const Binding& binding, const When& when, const Entity& entity, const Record& row);

/// Takes the dates that are wanted out of those set aside: not those that are refused, or taken
/// back in favour of a later one.
std::vector<When> take_wanted_dates(Binding& binding);

/// For a week or a month: the day in it that matches `held`.
std::optional<Date> same_day_in(const When& period, Date held);

enum class RangeEnd { neither, start, end };

/// Which end the words before it speak of: "arriving", "until".
RangeEnd end_meant(const Binding& binding, Span words);

/// With the "on" or "until" before it.
Span with_preposition(const Sentence& sentence, Span span);

/// The argument that the words before name, or else the first.
const Field* field_for(const Binding& binding, const Fields& fields, Span span);

/// A report counts the last day that is named. A stay ends on it, as the day of leaving.
bool is_report_range(const Binding& binding, const Field& field);

Result<> bind_range(Binding& binding, const Field& field);

/// "Until Sunday" and "five nights in all", for an argument that counts the nights to add to a row.
Result<> bind_night_count(Binding& binding, const Field& field);

}  // namespace decant
