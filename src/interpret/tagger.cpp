#include "interpret/tagger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "interpret/features.hpp"
#include "interpret/learning/fit_cache.hpp"

namespace decant {

namespace {

constexpr float kTaggerPenalty = 0.03F;
/// Puts a word's votes on the scale of the steps' log-probabilities.
constexpr float kWordSharpness = 16;
constexpr float kUnseenStep = 0.3F;
constexpr float kImpossibleStep = -1e6F;

// Label 0 is outside. Argument `a` opens with label 2a + 1 and goes on with 2a + 2.
constexpr size_t kOutside = 0;

bool opens_span(size_t label) {
  return label % 2 == 1;
}

bool is_marked(const Example& example) {
  return !example.marks.empty();
}

/// An unmarked example shows that it holds no argument only if its author marks as a habit.
std::vector<const Example*> lessons_of(const Shape& shape) {
  const auto marked = static_cast<size_t>(std::ranges::count_if(shape.examples, is_marked));
  std::vector<const Example*> lessons;
  for (const Example& example : shape.examples) {
    if (is_marked(example) || 2 * marked >= shape.examples.size()) {
      lessons.push_back(&example);
    }
  }
  return lessons;
}

std::vector<size_t> word_labels(const Shape& shape, const Example& example,
                                const std::vector<EncodedWord>& words) {
  std::vector<size_t> labels(words.size(), kOutside);
  for (const Example::Mark& mark : example.marks) {
    const size_t opening = 2 * (named(shape.input, mark.argument) - shape.input.data()) + 1;
    size_t label = opening;
    for (size_t i = 0; i < words.size(); ++i) {
      if (words[i].end > mark.begin && words[i].begin < mark.end) {
        labels[i] = label;
        label = opening + 1;
      }
    }
  }
  return labels;
}

Points count_steps(const std::vector<std::vector<size_t>>& sentences, size_t label_count) {
  Points steps{label_count, std::vector<float>(label_count * label_count, kUnseenStep)};
  for (const auto& labels : sentences) {
    size_t before = kOutside;
    for (const size_t label : labels) {
      ++steps[before][label];
      before = label;
    }
  }
  for (size_t from = 0; from < label_count; ++from) {
    const float total = std::accumulate(steps[from].begin(), steps[from].end(), 0.0F);
    for (size_t to = 0; to < label_count; ++to) {
      const bool possible = to == kOutside || opens_span(to) || from == to || from + 1 == to;
      steps[from][to] = possible ? std::log(steps[from][to] / total) : kImpossibleStep;
    }
  }
  return steps;
}

}  // namespace

bool Tagger::can_learn(const Shape& shape) {
  return std::ranges::any_of(shape.examples, is_marked);
}

Tagger::Tagger(const Shape& shape, const Encoder& encoder, const FitCache& cache) : shape_(&shape) {
  const auto lessons = lessons_of(shape);
  std::string key = "tagger";
  for (const Field& argument : shape.input) {
    key += " " + argument.name;
  }
  for (const Example* example : lessons) {
    key += fmt::format("\n{} {}", example->text.size(), example->text);
    for (const Example::Mark& mark : example->marks) {
      key += fmt::format(" {} {} {}", mark.begin, mark.end, mark.argument);
    }
  }
  if (auto kept = cache.find(key)) {
    ridge_ = Ridge::restore(kept->tables);
    mean_ = std::move(kept->tables[0].values);
    steps_ = std::move(kept->tables[1]);
    return;
  }
  fit(lessons, encoder);
  FitCache::Entry entry{.tables = {{mean_.size(), mean_}, steps_}};
  ridge_.save(entry.tables);
  cache.keep(key, entry);
}

void Tagger::fit(const std::vector<const Example*>& examples, const Encoder& encoder) {
  Strings texts;
  for (const Example* example : examples) {
    texts.push_back(example->text);
  }
  std::vector<Points> features(texts.size());
  std::vector<std::vector<size_t>> labels(texts.size());
  encoder.encode_all(texts, [&](size_t i, const Encoding& encoding) {
    features[i] = word_features(encoding);
    labels[i] = word_labels(*shape_, *examples[i], encoding.words);
  });

  Points points{features[0].width};
  std::vector<size_t> classes;
  for (size_t i = 0; i < texts.size(); ++i) {
    points.add(features[i].values);
    classes.insert(classes.end(), labels[i].begin(), labels[i].end());
  }
  mean_ = mean_of(points);
  for (size_t i = 0; i < points.size(); ++i) {
    standardise(points[i], mean_, kWordBlocks);
  }
  const size_t label_count = 2 * shape_->input.size() + 1;
  steps_ = count_steps(labels, label_count);
  ridge_ = Ridge::fit(points, std::move(classes), label_count, kTaggerPenalty);
}

/// Viterbi's algorithm.
std::vector<size_t> Tagger::likeliest_path(const Points& votes) const {
  const size_t count = votes.width;
  std::vector<float> best(count, kImpossibleStep);
  best[kOutside] = 0;
  std::vector<size_t> came_from(votes.values.size());
  for (size_t word = 0; word < votes.size(); ++word) {
    std::vector<float> next(count, 4 * kImpossibleStep);
    for (size_t to = 0; to < count; ++to) {
      for (size_t from = 0; from < count; ++from) {
        const float total = best[from] + steps_[from][to] + kWordSharpness * votes[word][to];
        if (total > next[to]) {
          next[to] = total;
          came_from[word * count + to] = from;
        }
      }
    }
    best = std::move(next);
  }
  std::vector<size_t> path(votes.size());
  size_t label = std::ranges::max_element(best) - best.begin();
  for (size_t word = path.size(); word-- > 0;) {
    path[word] = label;
    label = came_from[word * count + label];
  }
  return path;
}

std::vector<Example::Mark> Tagger::tag(const Encoding& encoding) const {
  Points words = word_features(encoding);
  for (size_t i = 0; i < words.size(); ++i) {
    standardise(words[i], mean_, kWordBlocks);
  }
  const Points votes = ridge_.votes(ridge_.cosines(words));

  struct Span {
    const Field* argument;
    size_t begin;
    size_t end;
    float votes;
  };
  std::vector<Span> spans;
  const auto path = likeliest_path(votes);
  for (size_t i = 0; i < path.size(); ++i) {
    if (opens_span(path[i])) {
      spans.push_back({&shape_->input[path[i] / 2], encoding.words[i].begin, 0, 0});
    }
    if (path[i] != kOutside) {
      spans.back().end = encoding.words[i].end;
      spans.back().votes += votes[i][path[i]];
    }
  }
  std::vector<Example::Mark> marks;
  for (const Span& span : spans) {
    const auto outvotes = [&](const Span& other) {
      return other.argument == span.argument && other.votes > span.votes;
    };
    if (span.argument->type.list || std::ranges::none_of(spans, outvotes)) {
      marks.push_back({span.begin, span.end, span.argument->name});
    }
  }
  return marks;
}

}  // namespace decant
