// The cues in what staff say, who are terse and name their work.

#include <algorithm>

#include "interpret/fit.hpp"
#include "resolve/cue_reader.hpp"
#include "resolve/refusals.hpp"
#include "resolve/verdict.hpp"

namespace decant {

namespace {

bool takes_figure(const Shape& shape, Type::Kind kind) {
  return std::ranges::any_of(shape.input, [&](const Field& field) {
    return field.type.required() && field.type.kind == kind;
  });
}

/// A row stands before the word that names its write, and a value after it: "price 36, stock 50".
Span words_for(const Shape& shape, const Sentence& sentence, Span before) {
  if (!takes_figure(shape, Type::Kind::money) && !takes_figure(shape, Type::Kind::integer)) {
    return before;
  }
  const auto next = find_phrase(sentence, {before.to, sentence.size()}, "rows.separators"_words);
  return {before.to - 1, next ? next->from : sentence.size()};
}

}  // namespace

/// To staff, "add ten more" is likelier their own work than a purchase.
bool Cues::may_be_staffs_write() const {
  return std::ranges::any_of(open, [&](const Ranked& ranked) {
    return ranked.probability >= kLikelyEnough && ranked.shape()->effect == Effect::write &&
           is_for_staff(*ranked.shape());
  });
}

Result<const Shape*> Cues::staffs_write() const {
  return likeliest(
      [&](const Shape& shape) { return shape.effect == Effect::write && is_for_staff(shape); },
      [](const Reading::Account& account, const Ranked& ranked) {
        return account.is_whole() && account.words > 0 && ranked.probability >= kLikelyEnough;
      });
}

/// The staff's write that the words name, and no other shares: "shipped", "price".
Result<const Shape*> Cues::named_for_staff() const {
  const auto last_word = [](const Shape& shape) {
    return stem(split(name_as_words(shape.name), ' ').back());
  };
  const auto is_said = [&](const Shape& shape) {
    const bool is_shared =
        std::ranges::count(open, last_word(shape), [&](const Ranked& other) {
          return other.shape()->effect == Effect::write ? last_word(*other.shape()) : "";
        }) > 1;
    for (size_t at = 0; at < sentence.size(); ++at) {
      const bool is_denied = find_phrase(sentence, {clause_around(sentence, at).from, at},
                                         "choices.negations"_words) ||
                             is_retracted(sentence, {at, at + 1});
      if (!is_denied &&
          stem(sentence[at]) == (is_shared ? stem(verb_of(shape)) : last_word(shape))) {
        return true;
      }
    }
    return false;
  };
  const Shape& first = *open.front().shape();
  if (!is_for_staff(first) || first.effect != Effect::write ||
      (is_said(first) && (chosen || !sentence.says_any("answers.meant"_words))) ||
      said.acts.read >= kSurelyReads || open.front().probability >= kBeyondCues) {
    return nullptr;
  }
  return likeliest(
      [&](const Shape& shape) {
        return is_for_staff(shape) && shape.effect == Effect::write && !shape.input.empty() &&
               is_said(shape);
      },
      [](const Reading::Account& account, const Ranked& /*ranked*/) { return account.is_whole(); });
}

/// Staff end a row only with a word for that: "it went out" is likelier another write.
Result<const Shape*> Cues::other_than_ending() const {
  const Shape& first = *open.front().shape();
  if (!is_for_staff(first) || !ends_row(first) || !is_about_own_row(first) ||
      sentence.says_any("requests.ending"_words) || said.negation) {
    return nullptr;
  }
  return likeliest(
      [&](const Shape& shape) {
        return shape.effect == Effect::write && !ends_row(shape) &&
               own_rows_needed(spec, shape) == own_rows_needed(spec, first);
      },
      [](const Reading::Account& account, const Ranked& ranked) {
        return account.is_whole() && ranked.probability >= kLikelyEnough;
      });
}

/// A number with no currency and no word of price is a count, unless prices are being set.
Result<const Shape*> Cues::setter_of_count() const {
  const Shape& first = *open.front().shape();
  if (!is_for_staff(first) || !takes_figure(first, Type::Kind::money) ||
      mentions(Mention::Kind::money) || !mentions(Mention::Kind::number) ||
      situation.last_write == first.name || situation.draft_shape == first.name ||
      says("requests.pricing"_words) || open.front().probability >= kBeyondCues) {
    return nullptr;
  }
  const Shape* last =
      spec.shape(situation.last_shape.empty() ? situation.last_write : situation.last_shape);
  return likeliest(
      [&](const Shape& shape) {
        return last && last->area == shape.area && is_for_staff(shape) &&
               takes_figure(shape, Type::Kind::integer) && shape.effect == Effect::write;
      },
      [](const Reading::Account& account, const Ranked& ranked) {
        return account.is_whole() && account.values > 0 && ranked.probability >= kLikelyEnough;
      });
}

/// "Only the teapots" narrows the report that is on screen.
Result<const Shape*> Cues::report_in_view() const {
  const Shape* last = spec.shape(situation.last_shape);
  const auto takes_words = [&](const Field& field) {
    return entity_worded_by(spec, field) != nullptr;
  };
  const bool narrows = last && is_for_staff(*last) &&
                       std::ranges::any_of(last->input, takes_words) && mentions_thing() &&
                       !mentions(Mention::Kind::number) && !mentions(Mention::Kind::money) &&
                       says("requests.narrowing"_words) && situation.draft_shape.empty();
  return narrows ? last : nullptr;
}

/// To staff, "how many do we have?" asks for their own figures, and not what a visitor is shown.
const Shape* Cues::staff_read() const {
  const Shape& first = *open.front().shape();
  if (first.effect != Effect::read || open.front().probability >= kSurelyItself ||
      !mentions_thing()) {
    return nullptr;
  }
  for (const Ranked& ranked : open) {
    const Shape& shape = *ranked.shape();
    const bool is_named = shape.effect == Effect::read && is_for_staff(shape) &&
                          !shape.input.empty() && !"requests.opening"_words.has(verb_of(shape)) &&
                          !is_stop_word(verb_of(shape)) &&
                          (sentence.says_any(verb_of(shape)) ||
                           (ranked.probability >= kLikelyEnough / 2 &&
                            says("requests.counting"_words) && says("requests.we"_words)));
    if (is_named) {
      return &shape;
    }
  }
  return nullptr;
}

Result<> add_writes_named(const Chooser& chooser, const Interpretation& said,
                          Understanding& heard) {
  const Spec& spec = said.interpreter->spec();
  const std::string& persona = persona_in(chooser.situation, spec);
  const bool is_torn = heard.requests.empty() && heard.doubt == Understanding::Doubt::close;
  const Shape* chosen = heard.requests.size() == 1 ? spec.shape(heard.requests[0].shape)
                        : is_torn                  ? spec.shape(heard.best)
                                                   : nullptr;
  if (!chosen || chosen->effect != Effect::write || chosen->input.empty() || said.negation ||
      !heard.arguments.more.empty() || !heard.arguments.said.contains(chosen->input[0].name) ||
      chosen->input[0].type.entity.empty()) {
    return {};
  }
  const Sentence sentence(said.text);
  Record given = heard.arguments.said;
  size_t from = 0;
  std::vector<ShapeRequest> requests;
  for (size_t at = 0; at < sentence.size(); ++at) {
    const std::string name = verb_of(*chosen) + " " + sentence[at];
    const auto shape = std::ranges::find_if(spec.shapes, [&](const Shape& one) {
      return one.effect == Effect::write && one.classify && one.allows(persona) &&
             !one.input.empty() && one.input[0].name == chosen->input[0].name &&
             name_as_words(one.name) == name;
    });
    const bool is_joined =
        requests.empty() || find_phrase(sentence, {from, at}, "rows.separators"_words);
    if (shape != spec.shapes.end() && is_joined && !sentence.says_any("choices.negations"_words) &&
        std::ranges::count(requests, shape->name, &ShapeRequest::shape) == 0) {
      // "The first paid and the second shipped" are of a row each.
      const Span words = words_for(*shape, sentence, {std::exchange(from, at + 1), at + 1});
      if (const std::string own = sentence.quote(words);
          own.find_first_of("0123456789'’") != std::string::npos) {
        const Record its = TRY(TRY(chooser.read(own)).arguments_for(*shape)).said;
        for (const Field& field : shape->input) {
          if (its.contains(field.name) && (words.to == at + 1 || field.type.entity.empty())) {
            given.set(field.name, its[field.name]);
          }
        }
      }
      Record args;
      for (const Field& field : shape->input) {
        if (given.contains(field.name)) {
          args.set(field.name, given[field.name]);
        }
      }
      requests.push_back({shape->name, {std::move(args)}, 0, said.text.size()});
    }
  }
  if (requests.size() > 1 && std::ranges::count(requests, chosen->name, &ShapeRequest::shape) > 0) {
    heard.outcome = Understanding::Outcome::shape;
    heard.doubt = Understanding::Doubt::none;
    heard.guesses.clear();
    heard.requests = std::move(requests);
    heard.best = heard.requests[0].shape;
    heard.arguments = heard.requests[0].arguments;
  }
  return {};
}

}  // namespace decant
