// The calls of the shapes that `manage` makes. They go through the same handle as any other.
#pragma once

#include "rows/titles.hpp"
#include "run/data_handle.hpp"

namespace decant {

inline constexpr int64_t kTableRows = 25;

/// reading.cpp: a list's page, a row, or its history.
Result<Value> read_managed_rows(DataHandle& data);
/// The row with only the fields that the shape may show.
Record shown_part(Record row, const Spec& spec, const Managed& managed);
Titles titles_for(DataHandle& data);

/// checking.cpp: what the write would do, as `{summary, figures, rows}`, or else its refusal.
Result<Value> check_managed_write(DataHandle& data, Array& options);
/// importing.cpp: the same for a file.
Result<Value> check_managed_import(DataHandle& data);
/// saving.cpp
Result<Value> save_managed_write(DataHandle& data, const Value& checked);

/// wording.cpp: "Seats: 7 → 9" for each field of `became`, or else of `was`. Either may be null.
/// With `among`, only for those fields.
Result<Strings> differences_in(Titles& titles, const Entity& entity, const Value& was,
                               const Value& became, const Strings* among = nullptr);
Result<std::string> difference_of(Titles& titles, const Field& field, const Value& was,
                                  const Value& became);
/// "add", "edit" or "remove".
std::string action_of(const LoggedChange& change);

}  // namespace decant
