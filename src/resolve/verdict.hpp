// From ranked candidates to an outcome: a shape, a gate, or a question and the doubt behind it.
#pragma once

#include <span>
#include <string_view>

#include "interpret/scope.hpp"
#include "resolve/understanding.hpp"

namespace decant {

/// Everything but the arguments.
Understanding judge(std::span<const Ranked> ranking, std::string_view persona);

}  // namespace decant
