// Kernel ridge regression on unit vectors: the learner behind both the head and the tagger.
#pragma once

#include <span>
#include <vector>

#include "interpret/learning/coarse_points.hpp"

namespace decant {

/// Fitting is one linear solve, with no seed and no iterations, so it repeats exactly.
struct Ridge {
  /// The training points or, when they are very many, the means of clusters within each class.
  CoarsePoints centres;
  std::vector<size_t> classes;  ///< Of each centre.
  Points weights;               ///< For each centre, one for each class.

  static Ridge fit(const Points& points, std::vector<size_t> classes, size_t class_count,
                   float penalty);

  /// For each point, its cosine to each centre.
  Points cosines(const Points& points) const;

  /// For each point, a vote for each class: about 1 at its training points and 0 at the others.
  Points votes(const Points& cosines) const;

  /// Appends itself to a cache entry's tables, and takes itself back from their end.
  void save(std::vector<Points>& tables) const;
  static Ridge restore(std::vector<Points>& tables);
};

/// For each of `points`, its dot product with `point`.
std::vector<float> dot_each(const Points& points, std::span<const float> point);

}  // namespace decant
