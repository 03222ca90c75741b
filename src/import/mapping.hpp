// Which field each of a sheet's own headers stands for.
#pragma once

#include "base/sheet.hpp"
#include "db/store.hpp"
#include "spec/spec.hpp"

namespace decant {

/// For each header that is none of `known`: the field that it seems to be, or null to leave it out.
Record propose_columns(const Sheet& sheet, const Strings& known, const Entity& entity);

/// Each line is "Header = field", with no field to leave it out. The error is `bad_usage`.
Result<Record> columns_in_lines(const Strings& lines);
Strings lines_of_columns(const Record& columns);

Result<Record> remembered_columns(Connection& connection, const Entity& entity);
Result<> remember_columns(Connection& connection, const Entity& entity, const Record& columns);

}  // namespace decant
