// What a spreadsheet's cell means for a field, and the cell that means a value.
#pragma once

#include "spec/type.hpp"

namespace decant {

/// A plain decimal, from one that may have a decimal comma, groups of thousands or the business's
/// currency sign. The error says why not, in words that follow the cell. `kind` settles "1,250",
/// where it can: a count has no decimals, and an amount in most currencies could be either.
Result<std::string> plain_decimal(std::string_view cell, Type::Kind kind, const Locale& locale);

/// A list is JSON, or values separated by `|`. A timestamp with no zone is in the business's.
/// The value is not yet made to fit, and the error is for a number that cannot be read safely.
Result<Value> value_of_cell(const Field& field, std::string_view cell, const Locale& locale);

/// What `value_of_cell` reads back as the value, and a spreadsheet never runs.
std::string cell_of_value(const Type& type, const Value& value);

}  // namespace decant
