#include "interpret/ranker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "base/text.hpp"
#include "interpret/scope.hpp"
#include "language/assent.hpp"
#include "language/sentence.hpp"
#include "language/words.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

/// The candidates that are weighed in full.
constexpr size_t kShortlist = 12;

void append_flags(std::vector<float>& features, std::initializer_list<bool> flags) {
  for (const bool flag : flags) {
    features.push_back(flag ? 1 : 0);
  }
}

float log_count(size_t count) {
  return std::log1p(static_cast<float>(count));
}

/// The word after a pointer, if it names a part on screen: "the second upsell" says where a row is,
/// and does not ask for that part.
std::vector<Bytes> part_names(const Sentence& sentence, const Grounds& grounds, const Spec& spec,
                              const Situation& situation) {
  std::vector<Bytes> names;
  for (size_t at = 1; at < sentence.size(); ++at) {
    const auto points = [&](const Mention& mention) {
      return mention.kind == Mention::Kind::on_screen && mention.end == sentence.word(at - 1).end;
    };
    const auto is_named = [&](const Listed& listed) {
      const Shape* part = spec.shape(listed.part);
      const Strings words =
          part ? words_of(
                     join({name_as_words(part->name), part->label, join(part->triggers, " ")}, " "))
               : Strings();
      return std::ranges::count(words, singular(sentence[at]), singular) > 0;
    };
    if (sentence.is_content(at) && std::ranges::any_of(grounds.mentions, points) &&
        std::ranges::any_of(situation.screen, is_named)) {
      names.push_back({sentence.word(at).begin, sentence.word(at).end});
    }
  }
  return names;
}

/// For each measure of likeness, its value for each candidate. The last is their blend.
Points measure_likeness(const Interpretation& said, const Sentence& sentence,
                        const Grounds& grounds, const Situation& situation) {
  const Interpreter& interpreter = *said.interpreter;
  std::vector<Bytes> masks = part_names(sentence, grounds, interpreter.spec(), situation);
  const auto score = [&] {
    return masks.empty() ? said.scores : interpreter.scores_without(said, masks);
  };
  const Scores plain = score();
  for (const Mention& mention : grounds.mentions) {
    if (mention.kind == Mention::Kind::row || mention.kind == Mention::Kind::catalogue) {
      masks.push_back({mention.begin, mention.end});
    }
  }
  const Scores masked = score();
  constexpr size_t kMeasures = 10;
  Points measures = Points::zeros(kMeasures, plain.size());
  for (size_t i = 0; i < plain.size(); ++i) {
    const Overlap& overlap = said.overlaps[i];
    const std::array<float, kMeasures> own{
        plain[i].vote,
        plain[i].closest,
        plain[i].central,
        masked[i].vote,
        masked[i].closest,
        masked[i].central,
        overlap.share,
        overlap.evidence,
        overlap.name,
        (plain[i].vote + plain[i].central + masked[i].vote + masked[i].central) / 4};
    for (size_t measure = 0; measure < kMeasures; ++measure) {
      measures[measure][i] = own.at(measure);
    }
  }
  return measures;
}

class Describer {
 public:
  Describer(const Interpretation& said, const Grounds& grounds, const Situation& situation)
      : said_(said),
        grounds_(grounds),
        situation_(situation),
        measures_(measure_likeness(said, sentence_, grounds, situation)) {
    for (size_t measure = 0; measure < measures_.size(); ++measure) {
      std::array<float, 2>& best = best_two_.emplace_back();
      std::ranges::partial_sort_copy(measures_[measure], best, std::greater());
    }
    describe_sentence();
  }

  /// Those that the screen makes likely are on it however unlike the words are.
  std::vector<size_t> shortlist() const {
    const auto blend = measures_[measures_.size() - 1];
    std::vector<size_t> order(candidates_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return blend[i]; });
    std::vector<size_t> kept;
    bool any_open = false;
    for (const size_t i : order) {
      const Shape* shape = candidates_[i].shape;
      const bool is_open = shape && shape->allows(persona_);
      if (kept.size() < kShortlist || (is_open && (!any_open || goes_on(*shape)))) {
        kept.push_back(i);
        any_open = any_open || is_open;
      }
    }
    return kept;
  }

  /// A move is described by the candidate that it has to beat.
  std::vector<float> describe(size_t index, bool as_move) const {
    static const Shape nothing;
    const Candidate& candidate = candidates_[index];
    const Shape* shape = as_move ? nullptr : candidate.shape;
    const bool is_open = shape && shape->allows(persona_);
    const bool writes = shape && shape->effect == Effect::write;
    const Acts& acts = said_.acts;
    // model/fitting/ranker.py reads the first fourteen by their places.
    std::vector<float> features{
        acts.read,  acts.write, acts.question,
        acts.value, acts.move,  as_move ? acts.move : (writes ? acts.write : acts.read)};
    append_flags(features, {as_move, writes, !as_move && !shape, shape && !is_open,
                            shape && shape->is_area, is_open && !shape->allows(spec_.newcomer())});
    append_fit(features, shape ? *shape : nothing, spec_, sentence_, grounds_, situation_);
    const bool expected = shape && staying_odds_ > 0 && is_expected(spec_, *shape, situation_.area);
    append_flags(features, {shape && goes_on(*shape), expected});
    features.insert(features.end(),
                    {expected ? staying_odds_ : 0, said_.interpreter->head().tightness(index),
                     log_count(candidate.sentences.size())});
    for (size_t measure = 0; measure < measures_.size(); ++measure) {
      const float own = measures_[measure][index];
      const auto& [best, second] = best_two_[measure];
      features.insert(features.end(), {own, own - (own < best ? best : second)});
    }
    features.insert(features.end(), shared_.begin(), shared_.end());
    return features;
  }

 private:
  bool goes_on(const Shape& shape) const {
    return shape.name == situation_.last_shape || shape.name == situation_.last_write;
  }

  void describe_sentence() {
    const size_t own_words = count_own_words(sentence_, grounds_.mentions);
    shared_ = {log_count(said_.encoding.tokens.size()), log_count(own_words), said_.known_words,
               log_count(candidates_.size()), said_.interpreter->head().typical_likeness()};
    append_flags(shared_, {own_words == 0, grounds_.mentions.empty(), staying_odds_ > 0,
                           trim(said_.text).ends_with('?'), is_inquiry(sentence_),
                           sentence_.phrase_at(0, "requests.follow-on"_words) > 0});
  }

  const Interpretation& said_;
  const Grounds& grounds_;
  const Situation& situation_;
  const Spec& spec_ = said_.interpreter->spec();
  const std::vector<Candidate>& candidates_ = said_.interpreter->candidates();
  const std::string& persona_ = persona_in(situation_, spec_);
  Sentence sentence_{said_.text};
  float staying_odds_ = staying_odds(spec_, situation_, persona_);
  Points measures_;
  std::vector<std::array<float, 2>> best_two_;  ///< Of each measure.
  std::vector<float> shared_;                   ///< The features that all readings have alike.
};

}  // namespace

std::vector<Ranked> describe_readings(const Interpretation& interpretation, const Grounds& grounds,
                                      const Situation& situation) {
  const std::vector<Candidate>& candidates = interpretation.interpreter->candidates();
  std::vector<Ranked> readings;
  if (candidates.empty()) {
    return readings;
  }
  const Describer describer(interpretation, grounds, situation);
  const std::vector<size_t> shortlist = describer.shortlist();
  readings.reserve(shortlist.size() + 1);
  for (const size_t index : shortlist) {
    readings.push_back({&candidates[index], describer.describe(index, false)});
  }
  readings.push_back({nullptr, describer.describe(shortlist.front(), true)});
  return readings;
}

std::vector<Ranked> rank_readings(const Interpretation& interpretation, const Grounds& grounds,
                                  const Situation& situation) {
  std::vector<Ranked> readings = describe_readings(interpretation, grounds, situation);
  std::vector<float> shares;
  shares.reserve(readings.size() + 1);
  for (const Ranked& reading : readings) {
    if (reading.features.size() != fitted().ranker.inputs()) {
      throw std::logic_error("the ranker's features have changed: run model/fit");
    }
    shares.push_back(fitted().ranker.run(reading.features)[0]);
  }
  shares.push_back(0);
  softmax(shares);
  for (size_t i = 0; i < readings.size(); ++i) {
    readings[i].probability = shares[i];
  }
  confine_to_scope(readings, interpretation.interpreter->spec(), situation);
  std::ranges::stable_sort(readings, std::greater(), &Ranked::probability);
  return readings;
}

const std::string& persona_in(const Situation& situation, const Spec& spec) {
  return situation.persona.empty() ? spec.newcomer() : situation.persona;
}

bool is_inquiry(const Sentence& sentence) {
  return sentence.phrase_at(skip_preamble(sentence), "requests.inquiry"_words) > 0;
}

}  // namespace decant
