#include "interpret/interpreter.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "encoder/encoder.hpp"
#include "interpret/features.hpp"
#include "interpret/foreign/examples.hpp"
#include "interpret/joints.hpp"
#include "interpret/learning/fit_cache.hpp"
#include "interpret/spelling.hpp"
#include "interpret/tagger.hpp"
#include "language/assent.hpp"
#include "language/sentence.hpp"

namespace decant {

namespace {

constexpr float kAsksIndirectly = 0.6F;
constexpr float kAsksOfACase = 0.8F;
/// The multilingual head's share where every word was glossed, and what it gains as fewer were.
constexpr float kLeastTypedWeight = 0.35F;
constexpr float kWeightOfUnknown = 1.3F;
/// From this cosine to an example on, the words as typed say more than their gloss.
constexpr float kMuchLikeExample = 0.8F;

bool says_one_of(std::string_view text, const WordList& phrases) {
  const Sentence sentence(text);
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (sentence.phrase_at(at, phrases) > 0) {
      return true;
    }
  }
  return false;
}

/// An author who wrote a shape for small talk wants their own words said.
std::map<Move, const Shape*> small_talk_shapes(const std::vector<Candidate>& candidates) {
  std::map<Move, const Shape*> shapes;
  std::map<Move, size_t> most;
  for (const Candidate& candidate : candidates) {
    if (!candidate.shape || candidate.shape->effect != Effect::read) {
      continue;
    }
    std::map<Move, size_t> counts;
    for (const std::string& sentence : candidate.sentences) {
      const Move move = read_move(sentence);
      // A bare "sounds good" may well be an example of accepting something.
      const bool acknowledges =
          move == Move::thanks && !says_one_of(sentence, word_list("moves.thanks"));
      if (move != Move::none && move <= Move::farewell && !acknowledges &&
          ++counts[move] > most[move]) {
        most[move] = counts[move];
        shapes[move] = candidate.shape;
      }
    }
  }
  return shapes;
}

Scores blended(Scores scores, const Scores& others, float share) {
  for (size_t at = 0; at < scores.size(); ++at) {
    for (float Score::* measure : {&Score::vote, &Score::closest, &Score::central}) {
      scores[at].*measure = std::lerp(scores[at].*measure, others[at].*measure, share);
    }
  }
  return scores;
}

/// "If I book now, can I change it later?" asks for nothing to be changed.
bool asks_of_a_case(const Sentence& sentence) {
  const bool supposes =
      sentence.phrase_at(skip_preamble(sentence), word_list("questions.supposing")) > 0;
  for (size_t at = 2; supposes && at < sentence.size(); ++at) {
    if (sentence.phrase_at(at, word_list("questions.consequence")) > 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

struct Interpreter::Parts {
  Parts(const std::shared_ptr<const Spec>& written, std::shared_ptr<const Encoder> its_encoder,
        const Path& cache_dir, std::shared_ptr<Glosser> its_glosser)
      : glosser(std::move(its_glosser)),
        spec(glosser ? in_plain_english(written, *glosser) : written),
        encoder(std::move(its_encoder)),
        head(candidates, *encoder, FitCache(cache_dir, encoder->fingerprint()),
             spec->business.name) {
    if (const Encoder* multilingual = glosser ? glosser->multilingual() : nullptr) {
      typed_head.emplace(candidates_as_written(*written, candidates), *multilingual,
                         FitCache(cache_dir, multilingual->fingerprint()), spec->business.name);
    }
    const FitCache cache(cache_dir, encoder->fingerprint());
    for (const Candidate& candidate : candidates) {
      if (candidate.shape && Tagger::can_learn(*candidate.shape)) {
        taggers.try_emplace(candidate.shape, *candidate.shape, *encoder, cache);
      }
    }
  }

  std::shared_ptr<Glosser> glosser;
  std::shared_ptr<const Spec> spec;
  std::shared_ptr<const Encoder> encoder;
  std::vector<Candidate> candidates = gather_candidates(*spec);
  Head head;
  std::optional<Head> typed_head;  ///< On the multilingual encoder.
  Keywords keywords{candidates};
  Spelling spelling{candidates, *encoder};
  std::map<Move, const Shape*> small_talk = small_talk_shapes(candidates);
  std::map<const Shape*, Tagger> taggers;
  bool is_fitted = is_fitted_to(*encoder);
};

std::shared_ptr<const Interpreter> Interpreter::make(const std::shared_ptr<const Spec>& spec,
                                                     std::shared_ptr<const Encoder> encoder,
                                                     const Path& cache_dir,
                                                     std::shared_ptr<Glosser> glosser) {
  auto parts =
      std::make_unique<const Parts>(spec, std::move(encoder), cache_dir, std::move(glosser));
  return std::shared_ptr<const Interpreter>(new Interpreter(std::move(parts)));
}

Interpreter::Interpreter(std::unique_ptr<const Parts> parts) : parts_(std::move(parts)) {}

Interpreter::~Interpreter() = default;

Interpretation Interpreter::score(std::string_view text) const {
  Interpretation scored{shared_from_this(), std::string(text)};
  const Corrected corrected = parts_->spelling.correct(blank_misleading(text));
  parts_->encoder->encode(corrected.text, scored.encoding);
  scored.embedding = scored.encoding.embedding();
  const std::vector<float> features = sentence_features(scored.encoding);
  scored.scores = parts_->head.score(features);
  scored.overlaps = parts_->keywords.overlaps(corrected.text);
  scored.acts =
      parts_->is_fitted ? acts_of(features) : Acts{.fact = sounds_like_request(text) ? 0.5F : 0};
  // "Tell me what the deposit is" asks as "what is the deposit?" does.
  if (const Sentence sentence(text);
      sentence.phrase_at(skip_preamble(sentence), word_list("questions.indirect")) > 0) {
    scored.acts.fact = std::max(scored.acts.fact, kAsksIndirectly);
  } else if (asks_of_a_case(sentence)) {
    scored.acts.fact = std::max(scored.acts.fact, kAsksOfACase);
  }
  scored.known_words = corrected.known_words;
  corrected.restore_offsets(scored.encoding);
  return scored;
}

void Interpreter::score_negation(Interpretation& interpretation) const {
  interpretation.negation = find_negation(interpretation.text);
  if (!interpretation.negation) {
    return;
  }
  if (const std::string& words = interpretation.negation->affirmative; !words.empty()) {
    interpretation.affirmative = std::make_shared<const Interpretation>(score(words));
  }
  if (const std::string& words = interpretation.negation->rest; !words.empty()) {
    Interpretation rest = score(words);
    rest.negation = find_negation(words);
    interpretation.rest = std::make_shared<const Interpretation>(std::move(rest));
  }
}

void Interpreter::add_gloss(Interpretation& whole, Gloss gloss) const {
  const Glosser& glosser = *parts_->glosser;
  const bool is_full = glosser.glosses_fully(gloss);
  if (!is_full) {
    whole.acts = {};
    whole.known_words = 1;
  }
  if (parts_->typed_head && !whole.scores.empty()) {
    glosser.multilingual()->encode(gloss.typed(), whole.as_typed);
    const Scores typed = parts_->typed_head->score(sentence_features(whole.as_typed));
    const float closest = std::ranges::max(typed, {}, &Score::closest).closest;
    whole.typed_weight =
        std::clamp(std::max(kLeastTypedWeight + (kWeightOfUnknown * (1 - gloss.coverage())),
                            (closest - kMuchLikeExample) / (1 - kMuchLikeExample)),
                   is_full ? 0.0F : 1.0F, 1.0F);
    whole.scores = blended(std::move(whole.scores), typed, whole.typed_weight);
  }
  whole.gloss = std::make_shared<const Gloss>(std::move(gloss));
}

Scores Interpreter::scores_without(const Interpretation& said, std::span<const Bytes> masks) const {
  Scores scores = parts_->head.score(sentence_features(said.encoding, masks));
  if (said.typed_weight == 0) {
    return scores;
  }
  std::vector<Bytes> typed;
  for (const Bytes& mask : masks) {
    const Gloss::Range range = said.gloss->in_typed({mask.begin, mask.end});
    typed.push_back({range.begin, range.end});
  }
  return blended(std::move(scores),
                 parts_->typed_head->score(sentence_features(said.as_typed, typed)),
                 said.typed_weight);
}

Interpretation Interpreter::interpret(std::string_view typed, const Situation& situation) const {
  const Glosser* glosser = parts_->glosser.get();
  std::optional<Gloss> gloss =
      glosser ? glosser->gloss(typed, situation.language, Glosser::Effort::model) : std::nullopt;
  Interpretation whole = score(gloss ? gloss->text() : typed);
  const std::string_view text = whole.text;
  if (gloss) {
    add_gloss(whole, *std::move(gloss));
    if (!glosser->glosses_fully(*whole.gloss)) {
      return whole;
    }
  }
  score_negation(whole);
  for (const ClauseBytes& bytes : parts_->is_fitted
                                      ? split_requests(text, whole.encoding, whole.acts.read > 0.5F)
                                      : std::vector<ClauseBytes>()) {
    Interpretation clause = score(text.substr(bytes.begin, bytes.end - bytes.begin));
    clause.begin = bytes.begin;
    clause.certainty = bytes.certainty;
    score_negation(clause);
    whole.clauses.push_back(std::move(clause));
  }
  return whole;
}

const Spec& Interpreter::spec() const {
  return *parts_->spec;
}

const Encoder& Interpreter::encoder() const {
  return *parts_->encoder;
}

const std::vector<Candidate>& Interpreter::candidates() const {
  return parts_->candidates;
}

const std::shared_ptr<Glosser>& Interpreter::glosser() const {
  return parts_->glosser;
}

const Head& Interpreter::head() const {
  return parts_->head;
}

std::vector<Example::Mark> Interpreter::tag(const Shape& shape, const Encoding& encoding) const {
  const auto tagger = parts_->taggers.find(&shape);
  return tagger == parts_->taggers.end() ? std::vector<Example::Mark>()
                                         : tagger->second.tag(encoding);
}

const Shape* Interpreter::shape_for(Move move) const {
  const auto found = parts_->small_talk.find(move);
  return found == parts_->small_talk.end() ? nullptr : found->second;
}

}  // namespace decant
