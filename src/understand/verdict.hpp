// From ranked candidates to an outcome: a shape, a gate, or a question and the doubt behind it.
#pragma once

#include <span>
#include <string_view>

#include "understand/scope.hpp"
#include "understand/situation.hpp"

namespace decant {

/// Everything but the arguments.
Understanding judge(std::span<const Ranked> ranking, std::string_view persona);

}  // namespace decant
