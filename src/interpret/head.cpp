#include "interpret/head.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "encoder/encoding.hpp"
#include "interpret/features.hpp"
#include "interpret/learning/fit_cache.hpp"

namespace decant {

namespace {

constexpr float kHeadPenalty = 0.05F;

/// A shape with this many sentences is well enough described to lean on the regression.
constexpr float kMatureSentences = 10;
/// The share of a vote that plain likeness has, with descriptions only and with examples.
constexpr float kLikenessWhenBare = 0.9F;
constexpr float kLikenessWhenMature = 0.2F;
/// Nearness is likeness, plus a part of the vote and of the sentence's length, less a bar. A long
/// sentence holds more that no example does, so it is less like any.
constexpr float kVoteInNearness = 0.5F;
constexpr float kLengthInNearness = 0.05F;
constexpr float kUsualTokens = 10;
constexpr float kBarWhenBare = 0.28F;
/// With examples, the bar rises with how alike they are.
constexpr float kBarBase = 0.15F;
constexpr float kBarSlope = 0.65F;
/// And it is higher for a candidate that is said in few ways than for one said in many.
constexpr float kBarTightness = 0.3F;
/// The centroid's share of a likeness, likewise. The nearest sentence has the rest.
constexpr float kCentroidWhenBare = 1;
constexpr float kCentroidWhenMature = 0.5F;

/// An application of a few sentences has no mean to speak of: centring on it would leave nothing.
constexpr float kMeanPrior = 3;

float maturity_of(const std::vector<Candidate>& candidates) {
  float sum = 0;
  float shapes = 0;
  for (const Candidate& candidate : candidates) {
    if (candidate.shape && !candidate.shape->is_area) {
      const auto count = static_cast<float>(candidate.sentences.size());
      sum += std::clamp((count - 2) / (kMatureSentences - 2), 0.0F, 1.0F);
      ++shapes;
    }
  }
  return sum / std::max(shapes, 1.0F);
}

/// The median likeness of a sentence to the rest of its class. `sums` are those of each class.
float typical_likeness(const Points& points, const std::vector<size_t>& classes,
                       const Points& sums) {
  constexpr size_t kMostProbes = 600;
  std::vector<float> all;
  for (size_t i = 0; i < points.size(); i += points.size() / kMostProbes + 1) {
    std::vector<float> rest(sums[classes[i]].begin(), sums[classes[i]].end());
    add_scaled(rest, points[i], -1);
    set_length(rest, 1);
    float nearest = -1;
    for (size_t other = 0; other < points.size(); ++other) {
      if (other != i && classes[other] == classes[i]) {
        nearest = std::max(nearest, dot_product(points[i], points[other]));
      }
    }
    if (nearest > -1) {
      all.push_back(std::lerp(nearest, dot_product(points[i], rest), kCentroidWhenMature));
    }
  }
  std::ranges::sort(all);
  return all.empty() ? 0 : all[all.size() / 2];
}

/// For each class, the root of the mean cosine between its sentences, less the classes' mean.
std::vector<float> tightness_of(const std::vector<size_t>& classes, const Points& sums) {
  constexpr float kFewestToTell = 5;
  std::vector<float> tightness(sums.size());
  std::vector<size_t> told;
  float total = 0;
  for (size_t label = 0; label < sums.size(); ++label) {
    const auto count = static_cast<float>(std::ranges::count(classes, label));
    if (count >= kFewestToTell) {
      const float pairs = dot_product(sums[label], sums[label]) - count;
      tightness[label] = std::sqrt(std::max(0.0F, pairs / (count * (count - 1))));
      total += tightness[label];
      told.push_back(label);
    }
  }
  for (const size_t label : told) {
    tightness[label] -= total / static_cast<float>(told.size());
  }
  return tightness;
}

}  // namespace

Head::Head(const std::vector<Candidate>& candidates, const Encoder& encoder, const FitCache& cache,
           const std::string& name)
    : maturity_(maturity_of(candidates)) {
  Strings texts;
  std::vector<size_t> classes;
  std::string key = "head";
  for (size_t label = 0; label < candidates.size(); ++label) {
    for (const std::string& sentence : candidates[label].sentences) {
      texts.push_back(sentence);
      classes.push_back(label);
      key += fmt::format(" {} {} {}", label, sentence.size(), sentence);
    }
  }
  if (texts.empty()) {
    return;
  }
  if (auto kept = cache.find(key)) {
    ridge_ = Ridge::restore(kept->tables);
    mean_ = std::move(kept->tables[0].values);
    centroids_ = std::move(kept->tables[1]);
    typical_likeness_ = kept->tables[2].values[0];
    tightness_ = std::move(kept->tables[3].values);
    return;
  }
  fit(sentence_features(texts, encoder, cache, name), std::move(classes), candidates.size());
  FitCache::Entry entry{
      .tables = {{mean_.size(), mean_}, centroids_, {1, {typical_likeness_}}, {1, tightness_}}};
  ridge_.save(entry.tables);
  cache.keep(key, entry);
}

void Head::fit(Points points, std::vector<size_t> classes, size_t class_count) {
  const auto count = static_cast<float>(points.size());
  mean_.resize(points.width);
  add_scaled(mean_, mean_of(points), count / (count + kMeanPrior));
  centroids_ = Points::zeros(class_count, points.width);
  for (size_t i = 0; i < points.size(); ++i) {
    standardise(points[i], mean_, kSentenceBlocks);
    add_scaled(centroids_[classes[i]], points[i], 1);
  }
  tightness_ = tightness_of(classes, centroids_);
  typical_likeness_ = typical_likeness(points, classes, centroids_);
  for (size_t label = 0; label < class_count; ++label) {
    set_length(centroids_[label], 1);
  }
  ridge_ = Ridge::fit(points, std::move(classes), class_count, kHeadPenalty);
}

Scores Head::score(const Encoding& encoding) const {
  if (mean_.empty()) {
    return {};
  }
  std::vector<float> point = sentence_features(encoding);
  standardise(point, mean_, kSentenceBlocks);
  const Points cosines = ridge_.cosines({point.size(), point});
  const std::vector<float> votes = ridge_.votes(cosines).values;
  const auto central = dot_each(centroids_, point);
  std::vector<float> nearest(votes.size(), -1);
  for (size_t centre = 0; centre < cosines.width; ++centre) {
    float& best = nearest[ridge_.classes[centre]];
    best = std::max(best, cosines.values[centre]);
  }

  const float share = std::lerp(kLikenessWhenBare, kLikenessWhenMature, maturity_);
  const float bar =
      std::lerp(kBarWhenBare, kBarBase + kBarSlope * typical_likeness_, maturity_) -
      kLengthInNearness * std::log(static_cast<float>(encoding.tokens.size()) / kUsualTokens);
  const float centroid_share = std::lerp(kCentroidWhenBare, kCentroidWhenMature, maturity_);
  Scores scores(votes.size());
  for (size_t label = 0; label < scores.size(); ++label) {
    const float likeness = std::lerp(nearest[label], central[label], centroid_share);
    const float vote = std::lerp(votes[label], likeness, share);
    const float own_bar = bar + kBarTightness * tightness_[label];
    scores[label] = {vote, nearest[label], likeness + kVoteInNearness * vote - own_bar};
  }
  return scores;
}

}  // namespace decant
