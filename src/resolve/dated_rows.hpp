// Things on offer that happen on a day, such as classes and performances, picked by that day.
#pragma once

#include "resolve/binding.hpp"
#include "resolve/row_finder.hpp"

namespace decant {

/// Whether a date in the sentence can only say which row of the entity the shape is to take.
bool is_picked_by_date(const Shape& shape, const Entity& entity);

/// "Macbeth on the 28th", "the Saturday one". False if no day or time is said that a row has.
Result<bool> bind_dated_row(Binding& binding, const Field& field, const RowFinder& finder);

}  // namespace decant
