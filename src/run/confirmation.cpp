#include "run/confirmation.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "language/messages.hpp"
#include "spec/expression.hpp"
#include "spec/translation/translated.hpp"

namespace decant {

namespace {

std::string default_summary(const Shape& shape, const Record& scope, const Locale& locale) {
  Strings answers;
  for (const Field& field : shape.input) {
    if (const std::string shown = locale.display(scope[field.name]); !shown.empty()) {
      answers.push_back(lower(field.label) + " " + shown);
    }
  }
  const Record words{{"field", shape.asks}, {"value", join(answers, ", ")}};
  return (answers.empty() ? shape.asks : message(locale, "part.labelled", words)) + ".";
}

/// Makes the token's draft the open one, whichever turn the button was pressed on.
void reopen(Context& context, const Token& token) {
  const Draft* begun = context.draft_of(token.shape);
  Draft draft = begun && begun->token == token.id ? *begun
                                                  : Draft{.shape = token.shape,
                                                          .args = token.args,
                                                          .token = token.id,
                                                          .id = draft_of_token(token.id)};
  std::erase_if(context.paused, [&](const Draft& other) { return other.shape == token.shape; });
  if (context.open && context.open->shape != token.shape) {
    context.paused.push_back(*context.open);
  }
  context.open = std::move(draft);
}

/// Whether the form on screen differs from what the token stands for.
Result<bool> was_edited(Pass& pass, const Shape& shape, const Token& token,
                        const std::optional<Record>& fields) {
  if (!fields || *fields == token.args) {
    return false;
  }
  const Draft* begun = pass.dialogue.before.draft_of(shape.name);
  const Filling now = TRY(pass.filler(shape).fill(
      {.args = token.args, .seen = begun ? begun->seen : Record()}, *fields));
  return !now.complete() || now.args != token.args;
}

Result<Answers> propose_again(Pass& pass, const Shape& shape, Record changes, std::string notice) {
  Plan plan = plan_visit(pass.dialogue, shape, {std::move(changes)});
  if (auto* visit = std::get_if<Visit>(&plan)) {
    visit->notice = std::move(notice);
  }
  return run(pass, plan);
}

}  // namespace

Result<Answers> run_confirmation(Pass& pass, const Input::Confirm& pressed) {
  Dialogue& dialogue = pass.dialogue;
  Tokens tokens(pass.connection, dialogue.identity.visitor.id);
  const std::optional<Token> token = TRY(tokens.find(pressed.token));
  const Shape* shape = token ? dialogue.spec.shape(token->shape) : nullptr;
  if (!shape) {
    return stale_remark(dialogue, token);
  }
  if (!dialogue.may_use(*shape)) {
    return Gate{shape, token->args};
  }
  const bool edited = TRY(was_edited(pass, *shape, *token, pressed.fields));
  const std::string receipt = TRY(tokens.receipt_for(draft_of_token(token->id)));
  if (!receipt.empty()) {
    const bool same = !edited && receipt == token->receipt;
    return run(pass, Repeat{receipt, same ? "" : dialogue.spec.message("confirm.spent_edited")});
  }
  if (!edited && !token->open(dialogue.identity.now)) {
    return stale_remark(dialogue, token);
  }
  reopen(dialogue.before, *token);
  if (edited) {
    return propose_again(pass, *shape, *pressed.fields, dialogue.spec.message("confirm.edited"));
  }

  Confirmed confirmed{shape, *token};
  SnapshotConnection recording(pass.connection, &confirmed.read);
  Pass checking{dialogue, recording, pass.base};
  std::optional<Checked> checked = TRY(check_write(checking, *shape, *token));
  pass.wanted.insert(pass.wanted.end(), checking.wanted.begin(), checking.wanted.end());
  if (!checked) {
    return run_moved(pass, *shape);
  }
  confirmed.checked = *std::move(checked);
  return confirmed;
}

Result<std::optional<Checked>> check_write(Pass& pass, const Shape& shape, const Token& token) {
  Filling filling = TRY(pass.filler(shape).fill({}, token.args));
  if (!pass.dialogue.may_use(shape) || !filling.complete()) {
    return std::nullopt;
  }
  Outcome reads = pass.read_steps(pass.run_of(shape, filling.args));
  if (!reads.answer ||
      terms_of(pass.dialogue.spec, shape, filling, reads.steps).digest != token.figures) {
    return std::nullopt;
  }
  return Checked{std::move(filling), std::move(reads)};
}

Result<Answers> run_moved(Pass& pass, const Shape& shape) {
  return propose_again(pass, shape, {}, pass.dialogue.spec.message("confirm.moved"));
}

Remark stale_remark(const Dialogue& dialogue, const std::optional<Token>& token) {
  Remark remark = doubt(dialogue.spec, dialogue.spec.message("confirm.stale"),
                        "the token is unknown, edited, cancelled or expired");
  if (const Shape* shape = token ? dialogue.spec.shape(token->shape) : nullptr;
      shape && dialogue.may_use(*shape)) {
    const bool begun = dialogue.before.draft_of(shape->name) != nullptr;
    remark.offers.push_back({shape, begun ? Record() : token->args});
  }
  return remark;
}

Terms terms_of(const Spec& spec, const Shape& shape, const Filling& filling, const Record& steps) {
  const Locale& locale = spec.business.locale;
  const ConfirmPlan& plan = shape.confirm;
  Record scope = filling.scope;
  scope.merge(steps);
  scope = scope_in_language(scope, shape, spec);
  Terms terms{plan.summary.empty() ? default_summary(shape, scope, locale)
                                   : interpolate(plan.summary, scope, locale),
              evaluate(plan.figures, scope, locale)};
  if (plan.figures.is_null()) {
    Record all;
    for (const Step& step : shape.plan) {
      all.set(step.id, steps[step.id]);
    }
    terms.figures = std::move(all);
  }
  terms.digest = sha256(terms.summary + to_json(terms.figures));
  return terms;
}

}  // namespace decant
