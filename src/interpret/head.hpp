// Scores every candidate from one sentence's vectors.
#pragma once

#include <string>
#include <vector>

#include "interpret/evidence.hpp"
#include "interpret/learning/ridge.hpp"

namespace decant {

class Encoder;
class FitCache;
struct Encoding;

/// How a sentence stands to one candidate.
struct Score {
  float vote = 0;      ///< Against the others: about 1 at its own sentences, and 0 at theirs.
  float closest = 0;   ///< The cosine to the closest of its sentences.
  float nearness = 0;  ///< How far it clears the bar below which a sentence is refused.
};

using Scores = std::vector<Score>;

class Head {
 public:
  /// `name` groups the cached vectors of one application's sentences.
  Head(const std::vector<Candidate>& candidates, const Encoder& encoder, const FitCache& cache,
       const std::string& name);

  /// One for each candidate.
  Scores score(const Encoding& encoding) const;

 private:
  void fit(Points points, std::vector<size_t> classes, size_t class_count);

  Ridge ridge_;
  Points centroids_;
  std::vector<float> mean_;
  std::vector<float> tightness_;  ///< Of each candidate's sentences, against the average one's.
  float typical_likeness_ = 0;    ///< Of one of its sentences to the others of its candidate.
  float maturity_ = 0;  ///< From 0 when shapes are only described, to 1 when they have examples.
};

}  // namespace decant
