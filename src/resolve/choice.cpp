#include "resolve/choice.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "language/assent.hpp"
#include "language/words_literal.hpp"
#include "resolve/binding.hpp"
#include "resolve/changes.hpp"
#include "resolve/core_clause.hpp"
#include "resolve/cues.hpp"
#include "resolve/managed.hpp"
#include "resolve/second_look.hpp"
#include "resolve/spans.hpp"
#include "resolve/verdict.hpp"

namespace decant {

namespace {

const Shape* meant_by(const Spec& spec, const Understanding& heard) {
  return spec.shape(heard.guarded.empty() ? heard.best : heard.guarded);
}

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

/// What was heard, if it is a write, or a read that a denial could only be forbidding: "don't show
/// red ones" gives an argument, and "don't sign me out" cannot.
const Shape* deniable(const Spec& spec, const Understanding& heard, const Negation& negation) {
  using enum Understanding::Doubt;
  const Shape* shape =
      heard.doubt == none || heard.doubt == close ? meant_by(spec, heard) : nullptr;
  const bool declines = negation.order || negation.unwanted;
  return shape && (shape->effect == Effect::write || (declines && shape->input.empty())) ? shape
                                                                                         : nullptr;
}

/// A search for nothing but one row's name could only list that row. This is the likeliest read
/// that takes the row itself, or null.
const Shape* opener_of(const Interpretation& said, const std::vector<Mention>& mentions,
                       const std::vector<Ranked>& ranking, const Shape& chosen) {
  const Mention* name = mentions.empty() ? nullptr : &mentions.front();
  if (!name || name->kind != Mention::Kind::row ||
      name->end - name->begin < trim(said.text).size() ||
      std::ranges::count(chosen.input, name->entity, &Field::searches) == 0) {
    return nullptr;
  }
  const auto opens = [&](const Ranked& ranked) {
    const Shape* shape = ranked.shape();
    const auto is_required = [](const Field& field) { return field.type.required(); };
    return shape && shape->effect == Effect::read &&
           std::ranges::count_if(shape->input, is_required) == 1 &&
           std::ranges::find_if(shape->input, is_required)->type.entity == name->entity;
  };
  const auto found = std::ranges::find_if(ranking, opens);
  return found == ranking.end() ? nullptr : found->shape();
}

Understanding certainly(const Shape& shape, Arguments arguments, const Interpretation& said,
                        std::string_view persona) {
  Understanding heard{.confidence = 1, .arguments = arguments};
  const bool allowed = shape.allows(persona);
  heard.outcome = allowed ? Understanding::Outcome::shape : Understanding::Outcome::gate;
  (allowed ? heard.best : heard.guarded) = shape.name;
  heard.requests.push_back({shape.name, std::move(arguments), 0, said.text.size()});
  return heard;
}

/// Whether the write that the model chose must give way to one that makes that change.
bool gives_way(const Spec& spec, const Shape& chosen, const Arguments& arguments,
               const Shape& other, Reading::RowChange change) {
  using enum Reading::RowChange;
  const Entity* subject = spec.entity(chosen.input[0].type.entity);
  const bool is_stuck = !arguments.unexplained.empty();
  if (subject && subject->owned) {
    return is_stuck && direction_of(chosen) != 0 && other.input[0].type.entity == subject->name;
  }
  return ((change == relative || change == shortening) && is_stuck) ||
         (change == corrective && direction_of(chosen) > 0) ||
         (change == possessive &&
          std::ranges::count(chosen.plan, other.input[0].type.entity + ".insert", &Step::call) >
              0 &&
          direction_of(chosen) == 0);
}

/// The write that the arguments themselves point to, where the model is in doubt or its choice
/// cannot use the words: the one that changes the visitor's row and explains them all.
Result<const Shape*> find_change(const Spec& spec, const Reading& reading,
                                 const Understanding& heard) {
  using Change = Reading::RowChange;
  const Shape* found = nullptr;
  if (heard.doubt == Understanding::Doubt::close) {
    size_t outright = 0;
    for (const ShapeRequest& guess : heard.guesses) {
      const Change change = TRY(reading.change_by(*spec.shape(guess.shape)));
      found = found || change == Change::none ? found : spec.shape(guess.shape);
      if (change > Change::outright || (change == Change::outright && ++outright > 1)) {
        return found;
      }
    }
    return nullptr;
  }
  const Shape* chosen = spec.shape(heard.best);
  if (heard.outcome != Understanding::Outcome::shape || chosen->effect != Effect::write) {
    return nullptr;
  }
  // Only a change or a new row gives way: a cancellation with a stray date stays one.
  const auto is_value = [](const Field& field) { return field.type.entity.empty(); };
  for (const Shape& other : spec.shapes) {
    if (&other == chosen || other.area != chosen->area || !other.classify ||
        other.allow != chosen->allow || direction_of(other) != 0 ||
        std::ranges::none_of(chosen->input, is_value)) {
      continue;
    }
    const Change change = TRY(reading.change_by(other));
    if (change != Change::none && gives_way(spec, *chosen, heard.arguments, other, change) &&
        std::exchange(found, &other)) {
      return nullptr;
    }
  }
  return found;
}

/// "Cancel the last night" changes a stay, however much it sounds like ending or booking one.
Result<const Shape*> find_shortening(const Spec& spec, const Reading& reading,
                                     const Sentence& sentence, std::string_view persona) {
  const Shape* const nothing = nullptr;
  const auto says = [&](const WordList& list) {
    return find_phrase(sentence, {0, sentence.size()}, list).has_value();
  };
  const bool alters =
      says("changes.dropping"_words) || says("changes.after"_words) || says("changes.verbs"_words);
  if (!alters || !says("changes.day_units"_words) || is_inquiry(sentence)) {
    return nothing;
  }
  for (const Shape& shape : spec.shapes) {
    if (shape.classify && shape.allows(persona) && kind_of_verb(shape) == "change" &&
        TRY(reading.change_by(shape)) == Reading::RowChange::shortening) {
      return &shape;
    }
  }
  return nothing;
}

}  // namespace

Result<Reading> Chooser::read(std::string_view text) const {
  return Reading::of(text, interpreter.spec(), catalogue, interpreter.encoder(), situation,
                     connection);
}

Result<Grounds> Chooser::ground(const Reading& reading) const {
  const Spec& spec = interpreter.spec();
  Grounds grounds{reading.mentions()};
  for (const Entity& entity : spec.entities) {
    const auto needs_it = [&](const Shape& shape) {
      return shape.classify && shape.allows(persona_in(situation, spec)) &&
             own_rows_needed(spec, shape) == entity.name;
    };
    if (entity.owned && std::ranges::any_of(spec.shapes, needs_it)) {
      Rows rows(connection, spec, entity, situation.viewer);
      const int64_t count = TRY(rows.count());
      if (count > 0) {
        grounds.owned.push_back(entity.name);
      }
    }
  }
  return grounds;
}

Result<std::vector<Ranked>> Chooser::rank(const Interpretation& said,
                                          const Reading& reading) const {
  const Grounds grounds = TRY(ground(reading));
  return rank_readings(said, grounds, situation);
}

Understanding Chooser::choose(const Interpretation& said, const Reading& reading,
                              const std::vector<Ranked>& ranking) const {
  Understanding heard = judge(said, ranking, situation, reading.mentions());
  if (heard.outcome == Understanding::Outcome::shape) {
    const Spec& spec = interpreter.spec();
    const Shape* opener = opener_of(said, reading.mentions(), ranking, *spec.shape(heard.best));
    heard.best = opener && opener->allows(persona_in(situation, spec)) ? opener->name : heard.best;
  }
  return heard;
}

Result<Understanding> Chooser::choose(const Interpretation& said) const {
  const Reading reading = TRY(read(said.text));
  return choose(said, reading, TRY(rank(said, reading)));
}

/// The shape that the negated clause forbids. Null if the denial is itself how something is asked
/// for, or an aside.
Result<const Shape*> Chooser::find_denied(const Interpretation& said,
                                          const Understanding& heard) const {
  const Shape* const nothing = nullptr;
  const Spec& spec = interpreter.spec();
  const Negation& negation = *said.negation;
  const Shape* meant = deniable(spec, heard, negation);
  if (meant && !names_as_done(*meant, negation)) {
    const Candidate& own = *std::ranges::find(interpreter.candidates(), meant, &Candidate::shape);
    if (asks_by_denying(own, negation) || (negation.ceases && !negation.unwanted)) {
      return nothing;
    }
  }
  if (!said.affirmative) {
    return meant;
  }
  if (meant && negation.past && said.rest && !said.rest->negation) {
    const Understanding rest = TRY(choose(*said.rest));
    if (deniable(spec, rest, negation) == meant) {
      return nothing;  // A mistake is owned, and the rest asks to put it right.
    }
  }
  const Understanding plain = TRY(choose(*said.affirmative));
  const Shape* forbidden = deniable(spec, plain, negation);
  if (negation.order || (negation.unwanted && !negation.ceases && forbidden)) {
    return forbidden ? forbidden : meant;
  }
  if (meant) {
    // "We don't need the table" is heard as cancelling, and "need the table" is not.
    return meant_by(spec, plain) == meant ? meant : nothing;
  }
  return heard.outcome == Understanding::Outcome::ask ? forbidden : nothing;
}

Result<std::optional<Understanding>> Chooser::as_taught(const Interpretation& said) const {
  const Spec& spec = interpreter.spec();
  const Shape* shape = spec.shape(situation.taught);
  if (!shape && situation.taught != kUnsupportedLesson) {
    return std::nullopt;
  }
  Understanding heard{.doubt = Understanding::Doubt::unsupported};
  if (shape) {
    const Reading reading = TRY(read(said.text));
    const Arguments arguments =
        shape->managed ? TRY(managed_arguments(reading, *shape))
                       : TRY(reading.arguments_for(*shape, interpreter.tag(*shape, said.encoding)));
    heard = certainly(*shape, arguments, said, persona_in(situation, spec));
  }
  heard.is_settled = true;
  return heard;
}

Result<Understanding> Chooser::understand(const Interpretation& said) const {
  using Outcome = Understanding::Outcome;
  const Spec& spec = interpreter.spec();
  const std::string& persona = persona_in(situation, spec);
  const Reading reading = TRY(read(said.text));
  if (const auto action = reading.picked(); action && spec.shape(action->shape)) {
    return certainly(*spec.shape(action->shape), {action->args}, said, persona);
  }
  if (const Shape* taking = TRY(reading.variant_picked()); taking && taking->allows(persona)) {
    return certainly(*taking, TRY(reading.arguments_for(*taking)), said, persona);
  }
  const bool is_fixed_phrase = read_move(said.text) != Move::none;
  const Shape* last = spec.shape(situation.last_shape);
  if (!is_fixed_phrase && last && last->effect == Effect::read && last->allows(persona)) {
    const Sentence sentence(said.text);
    const bool corrects = sentence.is(skip_preamble(sentence), "answers.apologising"_words) ||
                          sentence.is(0, "answers.apologising"_words) ||
                          sentence.says_any("answers.meant"_words);
    const bool asks_sum = !search_argument(*last) && !last->address && !last->input.empty() &&
                          !last->input[0].type.entity.empty() &&
                          find_phrase(sentence, {0, sentence.size()}, "questions.sum"_words);
    auto changes = asks_sum ? std::nullopt
                            : TRY(reading.refinement(corrects && !sounds_like_request(said.text) &&
                                                     situation.draft_shape.empty()));
    changes = changes || !search_argument(*last) ? changes
                                                 : TRY(exclusion_in_one_clause(*this, said.text));
    // A managed list is narrowed by its fields' labels, in managed.cpp.
    if (changes && (!last->managed || changes->said.contains("page"))) {
      changes->refines = true;
      return certainly(*last, *std::move(changes), said, persona);
    }
  }

  const std::vector<Ranked> ranking = TRY(rank(said, reading));
  Understanding heard = choose(said, reading, ranking);
  const Shape* denied = nullptr;
  if (said.negation && !is_fixed_phrase) {
    denied = TRY(find_denied(said, heard));
  }
  if (said.rest && !said.negation->verb.empty() &&
      (denied || sounds_like_request(said.rest->text))) {
    // What is denied sways the encoder, so a surer request in the other clauses is taken.
    Understanding rest = TRY(understand(*said.rest));
    const bool undoes_denial =
        denied && rest.best == denied->name && !sounds_like_request(said.rest->text);
    if (rest.outcome != Outcome::ask && !undoes_denial &&
        (denied || (rest.best != heard.best && rest.confidence > heard.confidence))) {
      rest.requests.front().end = said.text.size();
      // "Cancel it, but don't restock": what is denied may be one of its own switches.
      const Shape& shape = *spec.shape(rest.requests.front().shape);
      const Record whole = TRY(reading.arguments_for(shape)).said;
      for (const Field& field : shape.input) {
        if (whole[field.name] == Value(false)) {
          rest.arguments.said.set(field.name, false);
          rest.requests.front().arguments.said.set(field.name, false);
        }
      }
      return rest;
    }
  }
  if (denied) {
    return Understanding{.doubt = Understanding::Doubt::negated, .best = denied->name};
  }

  const auto arguments_for = [&](const Shape& shape) {
    return reading.arguments_for(shape, interpreter.tag(shape, said.encoding));
  };
  if (const Shape* shape = meant_by(spec, heard); shape && heard.move == Move::none) {
    heard.arguments = TRY(arguments_for(*shape));
    if (heard.outcome != Outcome::ask) {
      heard.requests.push_back({shape->name, heard.arguments, 0, said.text.size()});
    }
  }
  for (ShapeRequest& guess : heard.guesses) {
    guess.arguments = TRY(arguments_for(*spec.shape(guess.shape)));
  }
  const Shape* change = TRY(find_shortening(spec, reading, Sentence(said.text), persona));
  change = change ? change : TRY(find_change(spec, reading, heard));
  change = change ? change : TRY(follow_cues(said, reading, ranking, heard, situation));
  if (const auto other = change ? ShapeRequest{change->name}
                                : TRY(look_again(said, reading, ranking, heard, situation))) {
    const Shape& shape = *spec.shape(other->shape);
    Understanding settled =
        certainly(shape, other->arguments.refines ? other->arguments : TRY(arguments_for(shape)),
                  said, persona);
    settled.confidence = heard.confidence;
    return settled;
  }
  // What is listed as unsupported never denies a thing that the rows have.
  if (heard.doubt == Understanding::Doubt::unsupported) {
    if (const auto search = TRY(reading.search_by_title())) {
      return certainly(*spec.shape(search->shape), search->arguments, said, persona);
    }
  }
  if (heard.outcome == Outcome::shape && points_past_screen(spec, heard, situation)) {
    heard.outcome = Outcome::ask;
  }
  // Chat may still hold values, which are reported as for any other `ask`.
  if (const Shape* best = spec.shape(heard.best);
      best && heard.move != Move::none && !is_fixed_phrase) {
    heard.arguments = TRY(arguments_for(*best));
  }
  return heard;
}

}  // namespace decant
