#include "understand/understander.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "encoder/encoder.hpp"
#include "understand/cues.hpp"
#include "understand/learning/fit_cache.hpp"
#include "understand/negation.hpp"
#include "understand/replies.hpp"
#include "understand/spelling.hpp"
#include "understand/tagger.hpp"
#include "understand/verdict.hpp"

namespace decant {

namespace {

/// How much the sentence counts once mended, and once masked too, against the sentence as typed.
constexpr float kMendedShare = 0.7F;
constexpr float kMaskedShare = 0.5F;
/// How many negated clauses are set aside in search of a request.
constexpr int kMostDenials = 2;

std::string_view text_of(std::string_view text, const EncodedWord& word) {
  return text.substr(word.begin, word.end - word.begin);
}

bool is_mentioned(const EncodedWord& word, std::span<const Mention> mentions) {
  return std::ranges::any_of(mentions, [&](const Mention& mention) {
    return mention.begin < word.end && word.begin < mention.end;
  });
}

void blend_scores(Scores& scores, const Scores& other, float share) {
  for (size_t i = 0; i < scores.size(); ++i) {
    scores[i].vote = std::lerp(scores[i].vote, other[i].vote, share);
    scores[i].likeness = std::lerp(scores[i].likeness, other[i].likeness, share);
  }
}

bool points_past_screen(const Arguments& arguments, const Situation& situation) {
  return !situation.screen.empty() && std::ranges::any_of(arguments.unclear, &Unclear::off_screen);
}

}  // namespace

struct Understander::Parts {
  std::shared_ptr<const Spec> spec;
  std::shared_ptr<const Encoder> encoder;
  std::shared_ptr<Catalogue> catalogue;
  std::vector<Candidate> candidates;
  Head head;
  Spelling spelling;
  std::map<const Shape*, Tagger> taggers;

  const std::string& persona_in(const Situation& situation) const {
    return situation.persona.empty() ? spec->newcomer() : situation.persona;
  }

  Scores score_text(std::string_view text) const {
    thread_local Encoding encoding;
    encoder->encode(text, encoding);
    return head.score(encoding);
  }

  Understanding choose(const Scores& scores, const Situation& situation) const {
    const ScopeMode mode = situation.scope.value_or(spec->settings.scope.value_or(kDefaultScope));
    return judge(rank_in_scope(*spec, candidates, scores, mode, situation.area),
                 persona_in(situation));
  }

  /// The verb that was heard, whether or not it may be proposed. Null for a subject.
  const Candidate* verb_of(const Understanding& heard) const {
    const Shape* shape = spec->shape(heard.guarded.empty() ? heard.best : heard.guarded);
    return shape && shape->effect == Effect::write
               ? &*std::ranges::find(candidates, shape, &Candidate::shape)
               : nullptr;
  }

  Scores score(std::string_view text, const Encoding& encoding, std::span<const Mention> mentions,
               const Situation& situation) const;
  std::optional<Understanding> denial_of(const Understanding& heard, const Negation& negation,
                                         const Situation& situation) const;
  Result<Understanding> understand(std::string_view text, const Situation& situation,
                                   Connection& connection, int denials) const;
};

/// Weighs the sentence as typed, with its slips mended, and with its rows masked.
Scores Understander::Parts::score(std::string_view text, const Encoding& encoding,
                                  std::span<const Mention> mentions,
                                  const Situation& situation) const {
  std::vector<Rewording> changes;
  bool makes_sense = !mentions.empty();
  for (const EncodedWord& word : encoding.words) {
    const std::string_view typed = text_of(text, word);
    std::string mended = is_mentioned(word, mentions) ? "" : spelling.mend(typed);
    const bool is_word = std::isalnum(static_cast<unsigned char>(typed[0])) != 0;
    makes_sense = makes_sense || !mended.empty() || (is_word && spelling.knows(typed));
    if (!mended.empty()) {
      changes.push_back({word.begin, word.end, std::move(mended)});
    }
  }

  Scores scores = head.score(encoding);
  if (!changes.empty()) {
    blend_scores(scores, score_text(reword(text, changes)), kMendedShare);
  }
  if (const auto masks = masks_for(mentions); !masks.empty()) {
    changes.insert(changes.end(), masks.begin(), masks.end());
    blend_scores(scores, score_text(reword(text, changes)), kMaskedShare);
  }
  weigh_cues(candidates, mentions, situation, scores);
  if (!makes_sense) {
    // Strings of stray letters all encode alike, and some land near a short example.
    std::ranges::for_each(scores,
                          [](Score& score) { score.bar = std::lerp(score.bar, 1.0F, 0.6F); });
  }
  return scores;
}

/// The outcome that names the verb which the clause forbids, if it forbids one.
std::optional<Understanding> Understander::Parts::denial_of(const Understanding& heard,
                                                            const Negation& negation,
                                                            const Situation& situation) const {
  const Candidate* verb = verb_of(heard);
  if (verb ? asks_by_denying(*verb, negation) : !negation.order) {
    return std::nullopt;
  }
  Understanding denied = heard;
  if (!negation.affirmative.empty()) {
    const Understanding plain = choose(score_text(negation.affirmative), situation);
    if (verb_of(plain) && plain.doubt != Understanding::Doubt::unknown) {
      denied = plain;
    }
  }
  if (!verb_of(denied) || denied.doubt == Understanding::Doubt::unknown ||
      denied.doubt == Understanding::Doubt::unsupported) {
    return std::nullopt;
  }
  return Understanding{
      .doubt = Understanding::Doubt::negated, .best = denied.best, .confidence = denied.confidence};
}

Result<Understanding> Understander::Parts::understand(std::string_view text,
                                                      const Situation& situation,
                                                      Connection& connection, int denials) const {
  using Outcome = Understanding::Outcome;
  const Reading reading =
      TRY(Reading::of(text, *spec, *catalogue, *encoder, situation, connection));
  const Shape* last = spec->shape(situation.last_shape);
  if (last && last->effect == Effect::read && last->allows(persona_in(situation))) {
    if (auto changes = TRY(reading.refinement())) {
      changes->refines = true;
      return Understanding{
          .outcome = Outcome::shape, .best = last->name, .confidence = 1, .arguments = *changes};
    }
  }

  thread_local Encoding encoding;
  encoder->encode(text, encoding);
  Understanding heard = choose(score(text, encoding, reading.mentions(), situation), situation);

  const auto negation = find_negation(text);
  if (auto denied = negation ? denial_of(heard, *negation, situation) : std::nullopt) {
    if (denials < kMostDenials && !negation->verb.empty() && sounds_like_request(negation->rest)) {
      Understanding rest = TRY(understand(negation->rest, situation, connection, denials + 1));
      return rest.outcome == Outcome::ask ? *denied : rest;
    }
    return *denied;
  }

  if (const Shape* shape = spec->shape(heard.guarded.empty() ? heard.best : heard.guarded)) {
    const auto tagger = taggers.find(shape);
    const auto tagged =
        tagger == taggers.end() ? std::vector<Example::Mark>() : tagger->second.tag(encoding);
    heard.arguments = TRY(reading.arguments_for(*shape, tagged));
  }
  if (heard.outcome == Outcome::shape && points_past_screen(heard.arguments, situation)) {
    heard.outcome = Outcome::ask;
  }
  return heard;
}

Result<std::shared_ptr<const Understander>> Understander::make(
    std::shared_ptr<const Spec> spec, std::shared_ptr<const Encoder> encoder,
    std::shared_ptr<Catalogue> catalogue, const Path& cache_dir) {
  const FitCache cache(cache_dir, encoder->fingerprint());
  std::vector<Candidate> candidates = gather_candidates(*spec);
  Head head(candidates, *encoder, cache, spec->business.name);
  Spelling spelling(candidates, *encoder);
  std::map<const Shape*, Tagger> taggers;
  for (const Candidate& candidate : candidates) {
    if (candidate.shape && Tagger::can_learn(*candidate.shape)) {
      taggers.try_emplace(candidate.shape, *candidate.shape, *encoder, cache);
    }
  }
  auto parts = std::make_unique<const Parts>(
      Parts{std::move(spec), std::move(encoder), std::move(catalogue), std::move(candidates),
            std::move(head), std::move(spelling), std::move(taggers)});
  return std::shared_ptr<const Understander>(new Understander(std::move(parts)));
}

Understander::Understander(std::unique_ptr<const Parts> parts) : parts_(std::move(parts)) {}

Understander::~Understander() = default;

Result<Understanding> Understander::understand(std::string_view text, const Situation& situation,
                                               Connection& connection) const {
  return parts_->understand(text, situation, connection, 0);
}

Result<FormAnswer> Understander::answer(const OpenForm& form, std::string_view text,
                                        const Situation& situation, Connection& connection) const {
  const Parts& parts = *parts_;
  const Reading reading =
      TRY(Reading::of(text, *parts.spec, *parts.catalogue, *parts.encoder, situation, connection));
  return reading.answer(form);
}

}  // namespace decant
