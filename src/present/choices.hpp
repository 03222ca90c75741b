// What can be chosen without typing: a list's controls, and a detail's pictures and options.
#pragma once

#include <optional>

#include "pour/pour.hpp"
#include "run/filling.hpp"
#include "spec/spec.hpp"

namespace decant {

/// The shape's form, with `facets` as the options of its facets. Nothing if no control is left.
std::optional<Form> list_controls(const Locale& locale, const Shape& shape, Form form,
                                  const Record& facets);

/// `row` is the answer that `detail` shows, and `args` what was asked for.
void add_choices(const Spec& spec, const Value& row, const Record& args, Detail& detail);

}  // namespace decant
