// The sentences that found no answer, gathered by what they mean.
#pragma once

#include <vector>

#include "trail/activity.hpp"

namespace decant {

class Encoder;

struct UnmetGroup {
  std::vector<UnmetWording> wordings;  ///< The commonest first. Never empty.
  int64_t times = 0;
};

/// The commonest group first. What the spec has been taught already is left out.
std::vector<UnmetGroup> group_unmet(std::vector<UnmetWording> wordings, const Spec& spec,
                                    const Encoder& encoder);

}  // namespace decant
