#include "run/unmet_groups.hpp"

#include <algorithm>
#include <numeric>

#include "search/word_meanings.hpp"

namespace decant {

namespace {

/// The mean cosine to a group's members at which a sentence joins it. A mean, not the nearest,
/// so that a chain of loose likenesses cannot join two topics.
constexpr float kAlike = 0.5F;

}  // namespace

std::vector<UnmetGroup> group_unmet(std::vector<UnmetWording> wordings, WordMeanings& meanings) {
  std::ranges::stable_sort(wordings, std::greater(), &UnmetWording::times);
  std::vector<UnmetGroup> groups;
  std::vector<Embedding> sums;
  for (UnmetWording& wording : wordings) {
    const Embedding meaning = meanings.of(wording.said);
    size_t nearest = groups.size();
    float best = kAlike;
    for (size_t group = 0; group < groups.size(); ++group) {
      const float likeness =
          std::inner_product(meaning.begin(), meaning.end(), sums[group].begin(), 0.0F) /
          static_cast<float>(groups[group].wordings.size());
      if (likeness >= best) {
        best = likeness;
        nearest = group;
      }
    }
    if (nearest == groups.size()) {
      groups.emplace_back();
      sums.emplace_back(meaning.size());
    }
    groups[nearest].wordings.push_back(wording);
    groups[nearest].times += wording.times;
    std::ranges::transform(sums[nearest], meaning, sums[nearest].begin(), std::plus());
  }
  std::ranges::stable_sort(groups, std::greater(), &UnmetGroup::times);
  return groups;
}

}  // namespace decant
