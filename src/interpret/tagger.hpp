// Finds the words that stand for a shape's arguments, as its marked examples teach.
#pragma once

#include <vector>

#include "interpret/learning/ridge.hpp"
#include "spec/spec.hpp"

namespace decant {

class Encoder;
class FitCache;
struct Encoding;

/// Labels each word as outside any argument, the first of one, or a later word of one.
class Tagger {
 public:
  /// Whether the shape has a marked example to learn from.
  static bool can_learn(const Shape& shape);

  /// The shape must outlive it.
  Tagger(const Shape& shape, const Encoder& encoder, const FitCache& cache);

  /// In order, and at most one for each argument that is not a list.
  std::vector<Example::Mark> tag(const Encoding& encoding) const;

 private:
  void fit(const std::vector<const Example*>& examples, const Encoder& encoder);
  std::vector<size_t> likeliest_path(const Points& votes) const;

  const Shape* shape_;
  Ridge ridge_;
  std::vector<float> mean_;
  Points steps_;  ///< The log-probability of each label after each.
};

}  // namespace decant
