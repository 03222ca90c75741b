#include "interpret/head.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "interpret/features.hpp"
#include "interpret/learning/fit_cache.hpp"

namespace decant {

namespace {

constexpr float kHeadPenalty = 0.05F;

/// An application of a few sentences has no mean to speak of: centring on it would leave nothing.
constexpr float kMeanPrior = 3;

/// The median likeness of a sentence to the rest of its class. `sums` are those of each class.
float median_likeness(const Points& points, const std::vector<size_t>& classes,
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
      all.push_back(std::midpoint(nearest, dot_product(points[i], rest)));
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
           const std::string& name) {
  std::vector<MaskedText> texts;
  std::vector<size_t> classes;
  for (size_t label = 0; label < candidates.size(); ++label) {
    for (const std::string& sentence : candidates[label].sentences) {
      texts.push_back({sentence});
    }
    texts.insert(texts.end(), candidates[label].masked.begin(), candidates[label].masked.end());
    classes.resize(texts.size(), label);
  }
  std::string key = "head";
  for (size_t i = 0; i < texts.size(); ++i) {
    const std::string text = cache_key(texts[i]);
    key += fmt::format(" {} {} {}", classes[i], text.size(), text);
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
  typical_likeness_ = median_likeness(points, classes, centroids_);
  for (size_t label = 0; label < class_count; ++label) {
    set_length(centroids_[label], 1);
  }
  ridge_ = Ridge::fit(points, std::move(classes), class_count, kHeadPenalty);
}

Scores Head::score(std::vector<float> features) const {
  if (mean_.empty()) {
    return {};
  }
  standardise(features, mean_, kSentenceBlocks);
  const Points cosines = ridge_.cosines({features.size(), features});
  const std::vector<float> votes = ridge_.votes(cosines).values;
  const auto central = dot_each(centroids_, features);
  Scores scores(votes.size());
  for (size_t label = 0; label < scores.size(); ++label) {
    scores[label] = {.vote = votes[label], .central = central[label]};
  }
  for (size_t centre = 0; centre < cosines.width; ++centre) {
    float& closest = scores[ridge_.classes[centre]].closest;
    closest = std::max(closest, cosines.values[centre]);
  }
  return scores;
}

}  // namespace decant
