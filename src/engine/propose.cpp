// Asking for what is missing, and then for a confirmation. Nothing is written here.
#include <fmt/core.h>

#include <algorithm>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "engine/disclosure.hpp"
#include "engine/items.hpp"
#include "engine/presenter.hpp"
#include "engine/stages.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

std::string default_summary(const Shape& shape, const Filling& filling, const Locale& locale) {
  Strings answers;
  for (const Field& field : shape.input) {
    if (const std::string shown = locale.display(filling.scope[field.name]); !shown.empty()) {
      answers.push_back(lower(field.label) + " " + shown);
    }
  }
  return answers.empty() ? shape.asks + "."
                         : fmt::format("{}: {}.", shape.asks, join(answers, ", "));
}

/// A field with an error is asked for first.
void choose_question(const Shape& shape, Filling& filling) {
  Draft& draft = filling.draft;
  if (filling.complete()) {
    return;
  }
  draft.awaited = draft.errors.empty() ? filling.missing[0] : draft.errors.begin()->first;
  if (!draft.errors.empty()) {
    filling.prompt = draft.errors.begin()->second.text() + " Or say “cancel” to leave this.";
  } else if (filling.prompt.empty()) {
    const Field& field = *named(shape.input, draft.awaited);
    filling.prompt = field.label + "?";
  }
}

/// So that "the first one" can answer a question that has choices, and "it" means the subject.
void note_choices(const Shape& shape, const Filling& filling, const Form& form, Context& context) {
  const Field* awaited = named(shape.input, form.awaited);
  const Field* subject = subject_of(shape);
  if (subject && filling.args[subject->name].is<std::string>()) {
    std::erase_if(context.screen, [](const Listed& listed) { return listed.ids.size() == 1; });
    context.screen.insert(context.screen.begin(),
                          {"", subject->type.entity, {filling.args[subject->name].text()}});
  }
  if (awaited && awaited->type.kind == Type::Kind::reference) {
    Listed choices{"", awaited->type.entity};
    for (const Form::Option& option : named(form.fields, form.awaited)->options) {
      choices.ids.push_back(option.value.text());
    }
    std::erase_if(context.screen, [&](const Listed& listed) {
      return !choices.ids.empty() && listed.entity == choices.entity;
    });
    if (!choices.ids.empty()) {
      context.screen.insert(context.screen.begin(), std::move(choices));
    }
  }
}

/// The draft's token if it still stands for exactly this, and otherwise a new one.
Task<std::string> token_for(const Scene& scene, const Filling& filling, std::string digest,
                            Poured& poured) {
  const auto held = co_await read<std::optional<Token>>(scene, [&](Connection& connection) {
    return Tokens(connection, scene.identity.visitor.id).find(filling.draft.token);
  });
  if (held && held->open(scene.identity.now) && held->args == filling.args &&
      held->figures == digest) {
    co_return held->id;
  }
  poured.issued =
      Token{random_id("c_", 32), filling.draft.shape,
            filling.args,        std::move(digest),
            scene.turn,          scene.identity.now + scene.spec().settings.confirm_within};
  co_return poured.issued->id;
}

}  // namespace

bool note_refusal(const Shape& shape, const Outcome& outcome, const Record& earlier,
                  Filling& filling) {
  if (outcome.answer || outcome.answer.error().code != "refused" ||
      !named(shape.input, outcome.answer.error().field)) {
    return false;
  }
  const Error& refusal = outcome.answer.error();
  if (!outcome.options.empty()) {
    filling.draft.choices.set(refusal.field, outcome.options);
  }
  if (filling.args[refusal.field].is_null() && !filling.draft.errors.contains(refusal.field)) {
    filling.missing.insert(filling.missing.begin(), refusal.field);
    filling.prompt = refusal.message;
  } else {
    filling.reject(refusal.field, refusal.message, earlier);
  }
  return true;
}

Figures figures_of(const Spec& spec, const Shape& shape, const Filling& filling,
                   const Record& steps) {
  const Locale& locale = spec.business.locale;
  const ConfirmPlan& plan = shape.confirm;
  Record scope = filling.scope;
  scope.merge(steps);
  Figures figures{{.summary = plan.summary.empty() ? default_summary(shape, filling, locale)
                                                   : interpolate(plan.summary, scope, locale),
                   .label = plan.label.empty() ? shape.label : plan.label}};
  Value bound = evaluate(plan.figures, scope, locale);
  figures.shown.facts = facts_of(bound.is<Record>() ? disclosed(bound.record(), spec) : bound, locale);
  if (plan.figures.is_null()) {
    Record all;
    for (const Step& step : shape.plan) {
      all.set(step.id, steps[step.id]);
      const Value& value = steps[step.id];
      const bool one_value = !value.is<Record>() && !value.is<Array>();
      if (!step.reach.across && (!spec.call(step.call) || !spec.call(step.call)->reach.across)) {
        const auto facts = facts_of(one_value ? Record{{step.id, value}} : disclosed(value.record(), spec), locale);
        figures.shown.facts.insert(figures.shown.facts.end(), facts.begin(), facts.end());
      }
    }
    bound = all;
  }
  figures.digest = sha256(figures.shown.summary + to_json(bound));
  return figures;
}

Task<Poured> propose(const Scene& scene, const Shape& shape, Filling filling, Record earlier,
                     std::string notice) {
  const Spec& spec = scene.spec();
  const Stopwatch watch;
  Poured poured = begin_pour(scene, shape);
  Reply& reply = poured.reply;
  const std::string held_token = filling.draft.token;

  // The rules that can run already do, so that nobody fills a long form for nothing.
  Outcome reads;
  if (shape.effect == Effect::write) {
    reads = co_await run_reads(scene, shape, filling.args, filling.missing);
  }
  if (!reads.answer && !note_refusal(shape, reads, earlier, filling)) {
    reply.args = filling.args;
    reply.pour.parts.push_back(failed_part(shape, reads, watch.ms()));
    reply.pour.chips = Chips(spec, scene.identity, shape, filling.args).for_pour({});
    poured.revoked.push_back(std::exchange(filling.draft.token, ""));
    if (!earlier.empty() && !subject_of(shape)) {
      poured.context.paused.push_back(filling.draft);
      poured.context.offered = false;
    }
    co_return poured;
  }

  choose_question(shape, filling);
  const Verify line = verify_line(shape, reads.audit, watch.ms());
  Form form = co_await read<Form>(scene, [&](Connection& connection) {
    return Filler(connection, spec, scene.identity, shape).form(filling);
  });
  reply.kind = Reply::Kind::form;
  reply.args = filling.args;
  if (!std::ranges::all_of(form.fields, &Form::Input::hidden)) {
    reply.pour.parts.push_back({shape.name + ".form", shape.label, form, {}, line});
  }
  if (shape.effect == Effect::write) {
    co_await add_parts(scene, shape, filling.args, reply);
  }
  note_screen(scene, poured);
  note_choices(shape, filling, form, poured.context);

  if (filling.complete()) {
    Figures figures = figures_of(spec, shape, filling, reads.steps);
    figures.shown.token = co_await token_for(scene, filling, figures.digest, poured);
    figures.shown.notice = std::move(notice);
    if (figures.shown.notice.empty() && !filling.draft.more.empty()) {
      figures.shown.notice = "The rest of what you asked for comes next.";
    }
    filling.draft.token = figures.shown.token;
    reply.kind = Reply::Kind::confirm_write;
    reply.pour.parts.push_back({shape.name, shape.label, figures.shown, {}, line});
  } else {
    filling.draft.token.clear();
  }
  if (filling.draft.token != held_token) {
    poured.revoked.push_back(held_token);
  }
  reply.pour.chips = Chips(spec, scene.identity, shape, filling.args).for_pour(reply.pour.parts);
  poured.context.open = std::move(filling.draft);
  co_return poured;
}

}  // namespace decant
