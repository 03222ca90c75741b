// Scores every candidate from one sentence's vectors.
#pragma once

#include <string>
#include <vector>

#include "interpret/evidence.hpp"
#include "interpret/learning/ridge.hpp"

namespace decant {

class Encoder;
class FitCache;

/// How a sentence stands to one candidate.
struct Score {
  float vote = 0;      ///< Against the others: about 1 at its own sentences, and 0 at theirs.
  float closest = -1;  ///< The cosine to the closest of its sentences.
  float central = 0;   ///< The cosine to their mean.
};

using Scores = std::vector<Score>;

class Head {
 public:
  /// `name` groups the cached vectors of one application's sentences.
  Head(const std::vector<Candidate>& candidates, const Encoder& encoder, const FitCache& cache,
       const std::string& name);

  /// One for each candidate, from `sentence_features`.
  Scores score(std::vector<float> features) const;

  /// How alike a candidate's sentences are, against the average candidate's.
  float tightness(size_t candidate) const { return tightness_[candidate]; }
  /// How like the others of its candidate a sentence of this application tends to be.
  float typical_likeness() const { return typical_likeness_; }

 private:
  void fit(Points points, std::vector<size_t> classes, size_t class_count);

  Ridge ridge_;
  Points centroids_;
  std::vector<float> mean_;
  std::vector<float> tightness_;
  float typical_likeness_ = 0;
};

}  // namespace decant
