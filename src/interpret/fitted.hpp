// What model/fit learned across many applications, as it ships in model/heads.
#pragma once

#include <array>
#include <vector>

#include "interpret/learning/network.hpp"
#include "language/move.hpp"

namespace decant {

class Encoder;

struct Fitted {
  Network acts;        ///< From a sentence's features to the logit of each act, then each move.
  Network boundaries;  ///< From a joint's features to the logit that a request begins there.
  Network facts;       ///< From a sentence's features to the logit that it is a question of fact.
  Network ranker;      ///< From a reading's features to its logit, against 0 for no reading.

  /// The least probability at which each is taken.
  float boundary = 0;
  float read = 0;
  float write = 0;
  float move = 0;
  float guesses = 0;  ///< Of the guesses together.
  float lead = 0;     ///< Of the best shape over the next.

  std::vector<float> signature;  ///< Of the model whose vectors all but the ranker read.
};

const Fitted& fitted();

/// A few of a model's input weights, which tuning leaves alone.
std::vector<float> signature_of(const Encoder& encoder);

/// Whether the heads can read that model's vectors.
bool is_fitted_to(const Encoder& encoder);

/// What a sentence does, in any business, as probabilities. All are zero when that is not known.
struct Acts {
  float read = 0;
  float write = 0;
  float question = 0;           ///< Asks for a fact about the business.
  float value = 0;              ///< Is a bare name, date or the like.
  float move = 0;               ///< Of all the moves together...
  Move likeliest = Move::none;  ///< ...and the one with most.
  /// Apart from the rest: it asks what a page or a description could say, about a row or the
  /// business.
  float fact = 0;
};

Acts acts_of(std::span<const float> sentence_features);

}  // namespace decant
