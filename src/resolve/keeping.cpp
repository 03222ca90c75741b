#include "resolve/keeping.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "language/words_literal.hpp"
#include "resolve/changes.hpp"
#include "resolve/spans.hpp"

namespace decant {

namespace {

struct Keeping {
  std::string kept;     ///< "The mug".
  std::string rest;     ///< What follows, without the words that join it on.
  bool only = false;    ///< "Only keep the mug."
  bool denies = false;  ///< The rest is what is not kept.
};

std::optional<Keeping> read_keeping(const Sentence& sentence) {
  size_t verb = 0;
  while (verb < sentence.size() &&
         (sentence.is(verb, "refusals.before_keep"_words) || sentence.is(verb, Word::Kind::mark))) {
    ++verb;
  }
  if (!sentence.is(verb, "refusals.keep"_words) ||
      !sentence.is(verb + 1, "grammar.definite"_words) ||
      sentence.says_any("refusals.rest"_words)) {
    return std::nullopt;
  }
  const auto is_and = [&](size_t at) { return sentence.is(at, "grammar.and"_words); };
  const auto denies = [&](size_t at) {
    return sentence.is(at, "refusals.not_kept"_words) &&
           sentence.is(at + 1, "grammar.definite"_words);
  };
  size_t end = verb + 2;
  while (!ends_clause(sentence, end) && !denies(end) &&
         (!is_and(end) || sentence.is(end + 1, "grammar.definite"_words))) {
    ++end;
  }
  size_t rest = end;
  while (rest < sentence.size() && (ends_clause(sentence, rest) || is_and(rest) || denies(rest))) {
    ++rest;
  }
  return Keeping{sentence.quote({verb + 1, end}),
                 rest < sentence.size() ? sentence.quote({rest, sentence.size()}) : "",
                 sentence.is(verb - 1, "refusals.only"_words), rest > end && denies(rest - 1)};
}

/// Whether it removes or cancels the row of the visitor's that is its first argument.
bool removes_own_row(const Spec& spec, const Shape& shape) {
  const Entity* entity = shape.input.empty() ? nullptr : spec.entity(shape.input[0].type.entity);
  return entity && entity->owned && shape.classify && shape.effect == Effect::write &&
         kind_of_verb(shape) == "cancel";
}

/// In "keep the mug and add a candle", the mug is no item to add.
Result<> add_only_the_rest(const Chooser& chooser, const std::string& rest, Understanding& heard) {
  const Shape* first = heard.requests.size() == 1 && heard.requests[0].begin == 0
                           ? chooser.interpreter.spec().shape(heard.requests[0].shape)
                           : nullptr;
  if (first && direction_of(*first) > 0 && !heard.arguments.more.empty()) {
    const Reading reading = TRY(chooser.read(rest));
    heard.arguments = heard.requests[0].arguments = TRY(reading.arguments_for(*first));
  }
  return {};
}

}  // namespace

Result<Understanding> spare_kept_row(const Chooser& chooser, std::string_view text,
                                     Understanding heard) {
  const Spec& spec = chooser.interpreter.spec();
  const std::optional<Keeping> keeping = read_keeping(Sentence(text));
  if (!keeping) {
    return heard;
  }
  for (const Shape& shape : spec.shapes) {
    if (!removes_own_row(spec, shape) || !shape.allows(persona_in(chooser.situation, spec))) {
      continue;
    }
    const auto arguments_in = [&](const std::string& words) -> Result<Arguments> {
      const Reading reading = TRY(chooser.read(words));
      return reading.arguments_for(shape);
    };
    const std::string& subject = shape.input[0].name;
    const Value kept = TRY(arguments_in(keeping->kept)).said[subject];
    const auto goes_against = [&](const ShapeRequest& request) {
      return request.shape == shape.name
                 ? request.arguments.said[subject] == kept
                 : keeping->rest.empty() && direction_of(*spec.shape(request.shape)) > 0;
    };
    if (!kept.is_null() && !keeping->rest.empty() && !keeping->denies) {
      TRY(add_only_the_rest(chooser, keeping->rest, heard));
    }
    const bool is_mistaken = std::ranges::any_of(heard.requests, goes_against);
    if (kept.is_null() || (!is_mistaken && !keeping->denies && !keeping->only)) {
      continue;
    }
    const std::string all_others = "rows.everything"_words.entries()[0] + " " +
                                   "refusals.but"_words.entries()[0] + " " + keeping->kept;
    const std::string others =
        (keeping->only && keeping->rest.empty()) ||
                (is_mistaken && Sentence(keeping->rest).says_any("refusals.other"_words))
            ? all_others
            : keeping->rest;
    const bool names_row = !TRY(chooser.read(others)).mentions().empty();
    const Arguments removed = names_row ? TRY(arguments_in(others)) : Arguments();
    const bool asks_removal = others == all_others || keeping->denies || is_mistaken;
    if (asks_removal && removed.said.contains(subject) && removed.said[subject] != kept) {
      return Understanding{.outcome = Understanding::Outcome::shape,
                           .best = shape.name,
                           .confidence = heard.confidence,
                           .arguments = removed,
                           .requests = {{shape.name, removed, 0, text.size()}}};
    }
    if (is_mistaken) {
      return Understanding{.doubt = Understanding::Doubt::negated, .best = shape.name};
    }
  }
  return heard;
}

}  // namespace decant
