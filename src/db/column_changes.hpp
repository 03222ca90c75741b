// Adding, renaming, converting and dropping the columns of one entity's table.
#pragma once

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// The form of each stored field. Two types of one form store a value in the same way.
Record stored_forms(const Entity& entity, const Locale& locale);

/// A type that is stored in that form.
Type type_of_form(const std::string& form);

/// `known` is the forms that the table has. Each change that may lose a value joins `losses`.
/// Where a form changes, a value that fits the new type is converted, and the rest get its default.
Result<> fit_columns(Transaction& transaction, const Entity& entity, const Locale& locale,
                     Record known, Strings& losses);

/// "1 row", "2 rows"
std::string rows_text(int64_t rows);

}  // namespace decant
