// The rows that a question may be about.
#pragma once

#include "quote/quoter.hpp"
#include "resolve/choice.hpp"

namespace decant {

/// Whether one row of the entity is all that the shape needs.
bool opens_row(const Shape& shape, std::string_view entity);

/// Fills in the inquiry's rows: those that it names, the one in focus, and the stored pages that
/// are nearest to it. The likeliest is first.
Result<> find_topic(const Chooser& chooser, const Reading& reading, Inquiry& inquiry);

}  // namespace decant
