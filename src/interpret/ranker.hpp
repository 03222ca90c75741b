// Weighs the readings of a sentence by the head's scores, by how much of it each explains, and by
// how each suits the screen. The weights are `Fitted::ranker`.
#pragma once

#include <vector>

#include "interpret/fit.hpp"
#include "interpret/interpreter.hpp"

namespace decant {

/// One way to take a sentence: as a shape, as `unsupported`, or as a move.
struct Ranked {
  const Candidate* candidate = nullptr;  ///< Null for a move.
  std::vector<float> features;
  float probability = 0;

  const Shape* shape() const { return candidate ? candidate->shape : nullptr; }
};

/// The likelier candidates and then the move, with their features and no probabilities.
std::vector<Ranked> describe_readings(const Interpretation& interpretation, const Grounds& grounds,
                                      const Situation& situation);

/// The same, best first. The probability that they leave over is that none is right.
std::vector<Ranked> rank_readings(const Interpretation& interpretation, const Grounds& grounds,
                                  const Situation& situation);

const std::string& persona_in(const Situation& situation, const Spec& spec);

/// Whether the sentence is a question of fact, by the way that it opens.
bool is_inquiry(const Sentence& sentence);

}  // namespace decant
