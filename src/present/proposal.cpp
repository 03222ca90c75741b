#include "present/proposal.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "plan/drafts.hpp"
#include "plan/focus.hpp"
#include "present/disclosure.hpp"
#include "present/frame.hpp"
#include "present/items.hpp"
#include "present/presenter.hpp"
#include "run/confirmation.hpp"

namespace decant {

namespace {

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

/// What the write changes in the row that it is about, from what to what.
std::vector<Fact> changes_of(const Spec& spec, const Shape& shape, const Filling& filling) {
  const Locale& locale = spec.business.locale;
  std::vector<Fact> facts;
  if (const auto& change = shape.state_change) {
    const Field& state = *named(spec.entity(shape.input[0].type.entity)->fields, change->field);
    const Value& was = filling.scope[shape.input[0].name][state.name];
    facts.push_back(
        {state.label, state.label_of(was.text()) + " → " + state.label_of(change->to.text())});
  }
  for (const Field& field : shape.input) {
    if (field_changed_by(spec, shape, field) && field.type.entity.empty()) {
      const Value& then = filling.scope[subject_of(shape)->name][field.name];
      const Value& now = filling.args[field.name];
      if (!then.is_null() && !now.is_null() && then != now) {
        facts.push_back({field.label, locale.display(then) + " → " + locale.display(now)});
      }
    }
  }
  return facts;
}

std::vector<Fact> figures_shown(const Spec& spec, const Shape& shape, const Filling& filling,
                                const Value& figures) {
  const Locale& locale = spec.business.locale;
  if (!shape.confirm.figures.is_null()) {
    return facts_of(figures.is<Record>() ? disclosed(figures.record(), spec) : figures, locale);
  }
  std::vector<Fact> facts = changes_of(spec, shape, filling);
  for (const Step& step : shape.plan) {
    const Value& value = figures[step.id];
    const bool one_value = !value.is<Record>() && !value.is<Array>();
    if (!step.reach.across && (!spec.call(step.call) || !spec.call(step.call)->reach.across)) {
      std::ranges::move(
          facts_of(one_value ? Record{{step.id, value}} : disclosed(value.record(), spec), locale),
          back_inserter(facts));
    }
  }
  return facts;
}

/// With the draft's token if that still stands for exactly this, and otherwise with a new one.
ConfirmWrite confirmation_of(const Dialogue& dialogue, const Proposed& proposed, Poured& poured) {
  const Spec& spec = dialogue.spec;
  const Shape& shape = *proposed.shape;
  const Filling& filling = proposed.filling;
  const Terms terms = terms_of(spec, shape, filling, proposed.reads.steps);
  const auto& held = proposed.held;
  if (!held || !held->open(dialogue.identity.now) || held->args != filling.args ||
      held->figures != terms.digest) {
    poured.issued = Token{new_token_for(filling.draft.id),
                          shape.name,
                          filling.args,
                          terms.digest,
                          dialogue.turn,
                          dialogue.identity.now + spec.settings.confirm_within};
  }
  const bool more_follows = proposed.notice.empty() && !filling.draft.agenda.empty();
  return {.token = poured.issued ? poured.issued->id : held->id,
          .summary = terms.summary,
          .label = shape.confirm.label.empty() ? shape.label : shape.confirm.label,
          .notice = more_follows ? spec.message("dialogue.rest_follows") : proposed.notice,
          .facts = figures_shown(spec, shape, filling, terms.figures)};
}

Poured pour_failure(const Dialogue& dialogue, const Proposed& proposed) {
  const Shape& shape = *proposed.shape;
  Poured poured = begin_pour(dialogue, shape);
  Pour& pour = poured.reply.pour;
  Draft draft = proposed.filling.draft;
  poured.reply.args = proposed.filling.args;
  pour.parts.push_back(
      failed_part(dialogue.spec.business.locale, shape, proposed.reads, proposed.ms));
  add_parts(dialogue, proposed.parts, pour);
  pour.chips = Chips(dialogue.spec, dialogue.identity, shape, poured.reply.args).for_pour({});
  poured.revoked.push_back(std::exchange(draft.token, ""));
  if (proposed.worth_resuming) {
    poured.context.paused.push_back(std::move(draft));
    poured.context.offered = false;
  } else {
    add_footnotes(dialogue, left_undone(dialogue, draft.agenda), pour);
  }
  return poured;
}

}  // namespace

Poured pour_proposal(const Dialogue& dialogue, const Proposed& proposed) {
  if (!proposed.reads.answer) {
    return pour_failure(dialogue, proposed);
  }
  const Shape& shape = *proposed.shape;
  const Filling& filling = proposed.filling;
  const Verify line = verify_line(shape, proposed.reads.audit, proposed.ms);
  Form form = proposed.form;
  const bool has_form = !std::ranges::all_of(form.fields, &Form::Input::hidden);
  const bool confirms = filling.complete() && !(proposed.in_doubt && has_form);
  if (!confirms && filling.draft.errors.empty()) {
    form.prompt = trim(proposed.notice + " " + form.prompt);
  }

  Poured poured = begin_pour(dialogue, shape);
  Pour& pour = poured.reply.pour;
  poured.reply.kind = confirms ? Reply::Kind::confirm_write : Reply::Kind::form;
  poured.reply.args = filling.args;
  if (has_form) {
    pour.parts.push_back({shape.name + ".form", shape.label, form, {}, line});
  }
  add_parts(dialogue, proposed.parts, pour);
  note_screen(dialogue, poured);
  note_choices(shape, filling, form, poured.context);
  note_focus(poured.context, shape, filling.args, false);

  if (&shape == sign_in_shape(dialogue.spec)) {
    poured.context.gated = dialogue.before.gated;
  }
  Draft& draft = poured.context.open.emplace(filling.draft);
  draft.token.clear();
  if (confirms) {
    const ConfirmWrite confirmation = confirmation_of(dialogue, proposed, poured);
    draft.token = confirmation.token;
    pour.parts.push_back({shape.name, shape.label, confirmation, {}, line});
  }
  if (draft.token != filling.draft.token) {
    poured.revoked.push_back(filling.draft.token);
  }
  pour.chips = Chips(dialogue.spec, dialogue.identity, shape, filling.args).for_pour(pour.parts);
  add_footnotes(dialogue, proposed.footnotes, pour);
  return poured;
}

Poured pour_choice(const Dialogue& dialogue, const Ambiguous& ambiguous) {
  const Shape& shape = *ambiguous.shape;
  const Unclear& unclear = ambiguous.unclear;
  const Field& field = *named(shape.input, unclear.argument);
  const bool has_choices = !ambiguous.options.empty();
  Remark remark =
      doubt(dialogue.spec,
            unclear.off_screen ? dialogue.spec.message("form.off_screen")
            : has_choices      ? dialogue.spec.message("form.which_row")
                          : dialogue.spec.message("form.not_found", {{"words", unclear.words}}),
            fmt::format("“{}” does not name one {}", unclear.words, field.type.entity));
  remark.phrase = shape.label;
  remark.unmet = !has_choices && !unclear.off_screen;
  Poured poured = pour_remark(dialogue, remark);
  Draft draft = ambiguous.draft;
  draft.args.erase(field.name);
  poured.reply.args = draft.args;
  std::erase_if(poured.context.paused, [&](const Draft& one) { return one.shape == shape.name; });
  poured.revoked.push_back(std::exchange(draft.token, ""));
  if (!has_choices) {
    add_footnotes(dialogue, left_undone(dialogue, draft.agenda), poured.reply.pour);
    return poured;
  }
  std::vector<Chip>& chips = poured.reply.pour.chips = {};
  Listed offered{"", field.type.entity};
  for (const Form::Option& option : ambiguous.options) {
    Record args = draft.args;
    args.set(field.name, option.value);
    chips.push_back({option.label, shape.name, args, "", shape.effect == Effect::write});
    offered.ids.push_back(option.value.text());
  }
  draft.awaited = field.name;
  poured.context.open = std::move(draft);
  poured.context.screen = {offered};
  return poured;
}

Footnotes left_undone(const Dialogue& dialogue, const std::vector<ShapeRequest>& agenda) {
  Footnotes footnotes;
  for (const ShapeRequest& request : agenda) {
    footnotes.texts = {dialogue.spec.message("dialogue.rest_undone")};
    footnotes.offers.push_back({dialogue.spec.shape(request.shape), request.arguments.said});
  }
  return footnotes;
}

}  // namespace decant
