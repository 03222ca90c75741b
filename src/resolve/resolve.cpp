#include "resolve/resolve.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "interpret/negation.hpp"
#include "interpret/scorer.hpp"
#include "language/assent.hpp"
#include "resolve/cues.hpp"
#include "resolve/verdict.hpp"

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

struct Chooser {
  const Interpreter& interpreter;
  Catalogue& catalogue;
  const Spec* spec = &interpreter.spec();
  const std::vector<Candidate>& candidates = interpreter.candidates();
  const Scorer& scorer = interpreter.scorer();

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
  Result<Understanding> understand(const Interpretation& interpretation, const Situation& situation,
                                   Connection& connection, int denials) const;
};

/// The outcome that names what the clause forbids, if it forbids anything.
std::optional<Understanding> Chooser::denial_of(const Understanding& heard,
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

Result<Understanding> Chooser::understand(const Interpretation& interpretation,
                                          const Situation& situation, Connection& connection,
                                          int denials) const {
  using Outcome = Understanding::Outcome;
  const std::string& text = interpretation.text;
  const Reading reading =
      TRY(Reading::of(text, *spec, catalogue, interpreter.encoder(), situation, connection));
  if (const auto action = reading.picked()) {
    return Understanding{.outcome = Outcome::shape,
                         .best = action->shape,
                         .confidence = 1,
                         .arguments = {action->args}};
  }
  const Shape* last = spec->shape(situation.last_shape);
  if (last && last->effect == Effect::read && last->allows(persona_in(situation))) {
    if (auto changes = TRY(reading.refinement())) {
      changes->refines = true;
      return Understanding{
          .outcome = Outcome::shape, .best = last->name, .confidence = 1, .arguments = *changes};
    }
  }

  std::string words = blank_emoji(text);
  blank_part_names(words, reading.mentions(), *spec, situation);
  const Encoding encoding = words == blank_emoji(text)
                                ? interpretation.encoding
                                : interpreter.interpret(words, situation).encoding;
  Scores scores = scorer.score(words, encoding, reading.mentions());
  weigh_cues(candidates, reading.mentions(), situation, scores);
  Understanding heard = choose(scores, situation);

  const auto negation = find_negation(text);
  if (auto denied = negation ? denial_of(heard, *negation, situation) : std::nullopt) {
    if (denials < kMostDenials && !negation->verb.empty() && sounds_like_request(negation->rest)) {
      Understanding rest = TRY(understand(interpreter.interpret(negation->rest, situation),
                                          situation, connection, denials + 1));
      return rest.outcome == Outcome::ask ? *denied : rest;
    }
    return *denied;
  }

  if (const Shape* shape = meant_by(heard)) {
    heard.arguments = TRY(reading.arguments_for(*shape, interpreter.tag(*shape, encoding)));
  }
  if (heard.outcome == Outcome::shape && points_past_screen(*spec, heard, situation)) {
    heard.outcome = Outcome::ask;
  }
  return heard;
}

}  // namespace

Result<Understanding> resolve(const Interpretation& interpretation, const Situation& situation,
                              Catalogue& catalogue, Connection& connection) {
  const Chooser chooser{*interpretation.interpreter, catalogue};
  Understanding heard = TRY(chooser.understand(interpretation, situation, connection, 0));
  if (const Shape* shape = chooser.meant_by(heard);
      shape && heard.doubt == Understanding::Doubt::none) {
    heard.requests.push_back({shape->name, heard.arguments, 0, interpretation.text.size()});
  }
  return heard;
}

Result<FormAnswer> resolve_answer(const OpenForm& form, const Interpretation& interpretation,
                                  const Situation& situation, Catalogue& catalogue,
                                  Connection& connection) {
  const Interpreter& interpreter = *interpretation.interpreter;
  const Reading reading = TRY(Reading::of(interpretation.text, interpreter.spec(), catalogue,
                                          interpreter.encoder(), situation, connection));
  return reading.answer(form);
}

}  // namespace decant
