#include "understand/understander.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "understand/cues.hpp"
#include "understand/learning/fit_cache.hpp"
#include "understand/negation.hpp"
#include "understand/replies.hpp"
#include "understand/scorer.hpp"
#include "understand/tagger.hpp"
#include "understand/verdict.hpp"

namespace decant {

namespace {

/// How many negated clauses are set aside in search of a request.
constexpr int kMostDenials = 2;

/// "The third" of two. Bare ids on screen may well not be of an entity that the visitor owns.
bool points_past_screen(const Spec& spec, const Understanding& heard, const Situation& situation) {
  return std::ranges::any_of(heard.arguments.unclear, [&](const Unclear& unclear) {
    const Field* argument = named(spec.shape(heard.best)->input, unclear.argument);
    const Entity* entity = argument ? spec.entity(argument->type.entity) : nullptr;
    const auto shows_entity = [&](const Listed& listed) {
      return listed.entity.empty() ? !entity->owned : listed.entity == entity->name;
    };
    return unclear.off_screen && entity && std::ranges::any_of(situation.screen, shows_entity);
  });
}

}  // namespace

struct Understander::Parts {
  std::shared_ptr<const Spec> spec;
  std::shared_ptr<const Encoder> encoder;
  std::shared_ptr<Catalogue> catalogue;
  std::vector<Candidate> candidates;
  Scorer scorer;
  std::map<const Shape*, Tagger> taggers;

  const std::string& persona_in(const Situation& situation) const {
    return situation.persona.empty() ? spec->newcomer() : situation.persona;
  }

  Understanding choose(const Scores& scores, const Situation& situation) const {
    const ScopeMode mode = situation.scope.value_or(spec->settings.scope.value_or(kDefaultScope));
    const std::string& persona = persona_in(situation);
    return judge(rank_in_scope(*spec, candidates, scores, mode, situation.area, persona), persona);
  }

  const Shape* meant_by(const Understanding& heard) const {
    return spec->shape(heard.guarded.empty() ? heard.best : heard.guarded);
  }

  /// What was heard, if it is a verb, or a subject that an order could only be forbidding: "don't
  /// show red ones" gives an argument, and "don't sign me out" cannot.
  const Candidate* deniable(const Understanding& heard, const Negation& negation) const {
    using enum Understanding::Doubt;
    const Shape* shape = heard.doubt == none || heard.doubt == close ? meant_by(heard) : nullptr;
    return shape && (shape->effect == Effect::write ||
                     ((negation.order || negation.unwanted) && shape->input.empty()))
               ? &*std::ranges::find(candidates, shape, &Candidate::shape)
               : nullptr;
  }

  std::optional<Understanding> denial_of(const Understanding& heard, const Negation& negation,
                                         const Situation& situation) const;
  Result<Understanding> understand(std::string_view text, const Situation& situation,
                                   Connection& connection, int denials) const;
};

/// The outcome that names what the clause forbids, if it forbids anything.
std::optional<Understanding> Understander::Parts::denial_of(const Understanding& heard,
                                                            const Negation& negation,
                                                            const Situation& situation) const {
  const Candidate* verb = deniable(heard, negation);
  if (verb ? asks_by_denying(*verb, negation) : !negation.order) {
    return std::nullopt;
  }
  if (negation.past && !negation.rest.empty() && !find_negation(negation.rest) &&
      deniable(choose(scorer.score(negation.rest), situation), negation) == verb) {
    return std::nullopt;  // A slip is owned, and the rest asks to put it right.
  }
  Understanding denied = heard;
  if (!negation.affirmative.empty()) {
    const Understanding plain = choose(scorer.score(negation.affirmative), situation);
    const Candidate* plain_verb = deniable(plain, negation);
    if (!negation.order && !negation.rest.empty() && plain_verb != verb) {
      return std::nullopt;  // An aside, as in "I don't care which colour, add one".
    }
    denied = plain_verb ? plain : heard;
  }
  if (!deniable(denied, negation)) {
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
  std::string words = blank_emoji(text);
  blank_part_names(words, reading.mentions(), *spec, situation);
  encoder->encode(words, encoding);
  Scores scores = scorer.score(words, encoding, reading.mentions());
  weigh_cues(candidates, reading.mentions(), situation, scores);
  Understanding heard = choose(scores, situation);

  const auto negation = find_negation(text);
  if (auto denied = negation ? denial_of(heard, *negation, situation) : std::nullopt) {
    if (denials < kMostDenials && !negation->verb.empty() && sounds_like_request(negation->rest)) {
      Understanding rest = TRY(understand(negation->rest, situation, connection, denials + 1));
      return rest.outcome == Outcome::ask ? *denied : rest;
    }
    return *denied;
  }

  if (const Shape* shape = meant_by(heard)) {
    const auto tagger = taggers.find(shape);
    const auto tagged =
        tagger == taggers.end() ? std::vector<Example::Mark>() : tagger->second.tag(encoding);
    heard.arguments = TRY(reading.arguments_for(*shape, tagged));
    heard.arguments.refines =
        shape == last && shape->effect == Effect::read && sounds_like_addition(text);
  }
  if (heard.outcome == Outcome::shape && points_past_screen(*spec, heard, situation)) {
    heard.outcome = Outcome::ask;
  }
  return heard;
}

Result<std::shared_ptr<const Understander>> Understander::make(
    std::shared_ptr<const Spec> spec, std::shared_ptr<const Encoder> encoder,
    std::shared_ptr<Catalogue> catalogue, const Path& cache_dir) {
  const FitCache cache(cache_dir, encoder->fingerprint());
  std::vector<Candidate> candidates = gather_candidates(*spec);
  Scorer scorer(candidates, *encoder, cache, spec->business.name);
  std::map<const Shape*, Tagger> taggers;
  for (const Candidate& candidate : candidates) {
    if (candidate.shape && Tagger::can_learn(*candidate.shape)) {
      taggers.try_emplace(candidate.shape, *candidate.shape, *encoder, cache);
    }
  }
  auto parts = std::make_unique<const Parts>(Parts{std::move(spec), std::move(encoder),
                                                   std::move(catalogue), std::move(candidates),
                                                   std::move(scorer), std::move(taggers)});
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
