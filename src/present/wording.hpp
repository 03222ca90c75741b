// A shape's `say`, as Markdown.
#pragma once

#include "pour/pour.hpp"
#include "spec/spec.hpp"

namespace decant {

/// The markup is the author's alone: a value that is referred to stays text.
Note note_of(const std::string& say, const Record& scope, const Locale& locale);

}  // namespace decant
