// The sentences that found no answer, gathered by what they mean.
#pragma once

#include <vector>

#include "trail/activity.hpp"

namespace decant {

class WordMeanings;

struct UnmetGroup {
  std::vector<UnmetWording> wordings;  ///< The commonest first. Never empty.
  int64_t times = 0;
};

/// The commonest group first.
std::vector<UnmetGroup> group_unmet(std::vector<UnmetWording> wordings, WordMeanings& meanings);

}  // namespace decant
