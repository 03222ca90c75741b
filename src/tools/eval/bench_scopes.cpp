// Whether areas help: the four scopes beside a baseline that matches words.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <unordered_map>

#include "base/text.hpp"
#include "interpret/evidence.hpp"
#include "tools/eval/bench.hpp"

namespace decant {

namespace {

std::map<std::string, double> count_words(std::string_view text) {
  std::string plain = fold(text);
  const auto parts_words = [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; };
  std::ranges::replace_if(plain, parts_words, ' ');
  std::map<std::string, double> counts;
  for (const std::string& word : split(plain, ' ')) {
    ++counts[word];
  }
  counts.erase("");
  return counts;
}

/// The baseline: BM25, with all of a shape's sentences as one document. It never answers a visitor.
class WordMatcher {
 public:
  explicit WordMatcher(const Spec& spec) {
    std::vector<std::map<std::string, double>> documents;
    std::vector<double> lengths;
    double total = 0;
    for (const Candidate& candidate : gather_candidates(spec)) {
      if (candidate.shape && !candidate.shape->is_area) {
        shapes_.push_back(candidate.shape);
        documents.push_back(count_words(join(candidate.sentences, " ")));
        double& length = lengths.emplace_back();
        std::ranges::for_each(documents.back(), [&](const auto& word) { length += word.second; });
        total += length;
      }
    }
    for (size_t i = 0; i < documents.size(); ++i) {
      const double relative = lengths[i] * static_cast<double>(lengths.size()) / total;
      for (const auto& [word, count] : documents[i]) {
        postings_[word].emplace_back(i, count / (count + kK1 * (1 - kB + kB * relative)));
      }
    }
  }

  std::string best(const Question& question) const {
    std::vector<double> scores(shapes_.size());
    for (const auto& [word, count] : count_words(question.text)) {
      if (const auto found = postings_.find(word); found != postings_.end()) {
        const double rarity = std::log((static_cast<double>(shapes_.size()) + 1) /
                                       (static_cast<double>(found->second.size()) + 0.5));
        for (const auto& [shape, weight] : found->second) {
          scores[shape] += shapes_[shape]->allows(question.situation.persona) ? rarity * weight : 0;
        }
      }
    }
    return scores.empty() ? "" : shapes_[std::ranges::max_element(scores) - scores.begin()]->name;
  }

 private:
  static constexpr double kK1 = 1.2;
  static constexpr double kB = 0.75;

  std::vector<const Shape*> shapes_;
  std::unordered_map<std::string, std::vector<std::pair<size_t, double>>> postings_;
};

struct Contender {
  std::function<Result<std::string>(Question)> best;
  ScopeFigures figures;
  std::vector<double> times;
};

Contender scope_contender(const Listener& listener, std::string name, ScopeMode mode) {
  const auto best = [&listener, mode](Question question) -> Result<std::string> {
    question.situation.scope = mode;
    return TRY(listener.hear(question)).best;
  };
  return {best, {std::move(name)}};
}

Share& turn_kind(ScopeFigures& figures, const Spec& spec, const Case& labelled) {
  if (labelled.situation.area.empty()) {
    return figures.first;
  }
  const bool stays = spec.inside(*spec.shape(labelled.shape), labelled.situation.area);
  return stays ? figures.staying : figures.changing;
}

}  // namespace

Result<std::vector<ScopeFigures>> bench_scopes(const Listener& listener,
                                               std::span<const Case> cases) {
  const WordMatcher matcher(listener.spec());
  std::vector<Contender> contenders{
      scope_contender(listener, "flat", ScopeMode::flat),
      scope_contender(listener, "twice", ScopeMode::twice),
      scope_contender(listener, "area", ScopeMode::area),
      scope_contender(listener, "settle", ScopeMode::settle),
      {[&](const Question& question) { return matcher.best(question); }, {"words"}}};
  // They take turns, so that a change in the machine's load falls on all alike.
  for (const Case& labelled : cases) {
    if (labelled.shape.empty()) {
      continue;
    }
    for (Contender& contender : contenders) {
      const Stopwatch watch;
      const bool right = TRY(contender.best({labelled.text, labelled.situation})) == labelled.shape;
      contender.times.push_back(watch.ms());
      contender.figures.all.add(right);
      turn_kind(contender.figures, listener.spec(), labelled).add(right);
    }
  }
  std::vector<ScopeFigures> all;
  for (Contender& contender : contenders) {
    if (!contender.times.empty()) {
      contender.figures.median_ms = quantile(contender.times, 0.5);
      contender.figures.p95_ms = quantile(contender.times, 0.95);
      all.push_back(contender.figures);
    }
  }
  return all;
}

}  // namespace decant
