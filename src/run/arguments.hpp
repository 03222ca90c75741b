// What a built-in call is given, checked so that a mistake is an error and never a wider query.
#pragma once

#include "spec/builtin.hpp"

namespace decant {

/// The same arguments, with a whole float as an int where one is wanted. The error is `bad_query`
/// for an option of the wrong type. `call` is null for a call that is on no entity.
Result<Record> checked_arguments(const EntityCall* call, Record with);

/// Whether that member of an update's or a delete's arguments says which rows are changed.
bool selects_rows(const EntityCall& call, std::string_view member);

/// The error for a member of such a filter that has no value.
Error missing_in_filter(const EntityCall& call, std::string_view member);

/// Refuses an update or a delete whose filter would lose a member, because a reference is null.
Result<> check_step_filter(const Spec& spec, const Step& step, const Record& scope);

}  // namespace decant
