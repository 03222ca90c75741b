#include "run/run.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "language/messages.hpp"
#include "plan/drafts.hpp"
#include "plan/focus.hpp"
#include "pour/encoding.hpp"
#include "run/confirmation.hpp"
#include "run/parts.hpp"
#include "run/steps.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

/// "Change that to 3" needs no more words when the visitor has only one such row.
Result<Record> with_only_row(Pass& pass, const Visit& visit) {
  Record changes = visit.arguments.said;
  const Field* subject = subject_of(*visit.shape);
  if (subject && pass.dialogue.spec.entity(subject->type.entity)->owned &&
      visit.arguments.unclear.empty() && !changes.contains(subject->name) &&
      !visit.draft.args.contains(subject->name)) {
    const auto options = TRY(pass.filler(*visit.shape).options_for(*subject, {}));
    if (options.size() == 1) {
      changes.set(subject->name, options[0].value);
    }
  }
  return changes;
}

/// A change to a row starts from that row: what it needs and was not told stays as it is. Tells
/// whether that leaves nothing to change.
Result<bool> start_from_subject(Pass& pass, const Shape& shape, Filling& filling) {
  const Spec& spec = pass.dialogue.spec;
  const Field* subject = subject_of(shape);
  const Value row = subject ? filling.scope[subject->name] : Value();
  if (shape.managed) {
    const bool is_edit = shape.is(Managed::Verb::edit) || shape.is(Managed::Verb::edit_many);
    return is_edit && filling.complete() && filling.args.size() == 1;
  }
  if (row.is_null() || !filling.draft.errors.empty()) {
    return false;
  }
  Record kept;
  bool edits = false;
  bool differs = false;
  for (const Field& field : shape.input) {
    const Value& given = filling.args[field.name];
    if (field_changed_by(spec, shape, field)) {
      edits = true;
      differs = differs || (!given.is_null() && given != row[field.name]);
      if (has(filling.missing, field.name)) {
        kept.set(field.name, row[field.name]);
      }
    } else if (&field != subject) {
      differs = differs || (!given.is_null() && given != field.type.fallback);
    }
  }
  if (!kept.empty() && differs) {
    filling = TRY(pass.filler(shape).fill(filling.draft, kept));
  }
  const auto is_edit = [&](const Field& field) {
    return &field == subject || field_changed_by(spec, shape, field);
  };
  // One that also does something of its own, such as marking the row, needs no answer at all.
  const auto sets_only_answers = [&](const Step& step) {
    return std::ranges::all_of(step.with.record(), [&](const Record::Entry& member) {
      return std::ranges::any_of(names_used(member.second), [&](const std::string& name) {
        return named(shape.input, name) != nullptr;
      });
    });
  };
  return edits && !differs && std::ranges::all_of(shape.input, is_edit) &&
         std::ranges::all_of(shape.plan, sets_only_answers);
}

/// Asking which of the visitor's rows they mean would be a dead end if they have none.
Result<bool> lacks_subject(Pass& pass, const Shape& shape, const Filling& filling) {
  const Field* subject = subject_of(shape);
  if (!subject || !pass.dialogue.spec.entity(subject->type.entity)->owned ||
      !has(filling.missing, subject->name) || !filling.draft.errors.empty()) {
    return false;
  }
  return pass.filler(shape).has_no_row_for(*subject);
}

Remark no_subject(const Dialogue& dialogue, const Field& subject) {
  Remark remark =
      doubt(dialogue.spec, dialogue.spec.message("form.no_row", {{"thing", lower(subject.label)}}),
            fmt::format("the visitor has no {}", subject.type.entity));
  const Shape* sign_in = sign_in_shape(dialogue.spec);
  if (sign_in && dialogue.identity.visitor.email.empty() &&
      !dialogue.spec.entity(subject.type.entity)->claim.empty()) {
    remark.text += " " + dialogue.spec.message("form.other_device");
    remark.offers.push_back({sign_in});
  }
  return remark;
}

/// A field with an error is asked for first.
void choose_question(const Locale& locale, const Shape& shape, Filling& filling) {
  Draft& draft = filling.draft;
  if (filling.complete()) {
    return;
  }
  draft.awaited = draft.errors.empty() ? filling.missing[0] : draft.errors.begin()->first;
  if (!draft.errors.empty()) {
    filling.prompt = draft.errors.begin()->second.text() + " " + message(locale, "form.or_cancel");
  } else if (filling.prompt.empty()) {
    const Field& field = *named(shape.input, draft.awaited);
    filling.prompt =
        field.asks.empty() ? message(locale, "form.ask", {{"field", field.label}}) : field.asks;
  }
}

Result<Answers> run_one(Pass& pass, const Visit& visit) {
  const Shape& shape = *visit.shape;
  const Record changes = TRY(with_only_row(pass, visit));
  Filling filling = TRY(pass.filler(shape).fill(visit.draft, changes));
  const bool unchanged = TRY(start_from_subject(pass, shape, filling));
  add_references(pass.read, pass.dialogue.spec, shape);
  if (runs_call(shape, "identity.signIn")) {
    return SignIn{&shape, std::move(filling)};
  }
  if (!visit.arguments.unclear.empty()) {
    const Unclear& unclear = visit.arguments.unclear[0];
    const Field& field = *named(shape.input, unclear.argument);
    auto options = TRY(pass.filler(shape).options_among(field, unclear.candidates));
    return Ambiguous{&shape, std::move(filling.draft), unclear, std::move(options),
                     visit.footnotes};
  }
  if (TRY(lacks_subject(pass, shape, filling))) {
    return no_subject(pass.dialogue, *subject_of(shape));
  }
  if (shape.effect == Effect::read && filling.complete()) {
    Answered answered = TRY(run_read(pass, shape, filling, visit.beside.empty()));
    const auto lead = shape.is_area ? nullptr : answered.parts[0].answer;
    if (!lead || !note_refusal(shape, lead->outcome, visit.draft.args, filling)) {
      answered.footnotes = visit.footnotes;
      TRY(run_beside(pass, visit.beside, kMaxParts - 1, answered.parts, answered.footnotes));
      return answered;
    }
  }
  const std::string overtaken = filling.notice;
  auto proposed =
      std::get<Proposed>(TRY(run_proposal(pass, shape, std::move(filling), visit.draft.args)));
  proposed.in_doubt = unchanged || !visit.arguments.unexplained.empty();
  proposed.notice = unchanged && visit.notice.empty()
                        ? pass.dialogue.spec.message("form.what_change")
                        : visit.notice;
  proposed.notice = overtaken.empty() ? proposed.notice : overtaken;
  proposed.footnotes = visit.footnotes;
  if (!visit.beside.empty()) {
    proposed.parts.clear();
    TRY(run_beside(pass, visit.beside, kMaxParts - 3, proposed.parts, proposed.footnotes));
  }
  return proposed;
}

Result<Answers> run_one(Pass& pass, const Repeat& repeat) {
  const Dialogue& dialogue = pass.dialogue;
  const auto turn = TRY(Trail(pass.connection, dialogue.identity.visitor.id).find(repeat.turn));
  if (!turn) {
    return doubt(dialogue.spec, dialogue.spec.message("confirm.spent_forgotten"),
                 "its receipt is no longer kept");
  }
  Repeated repeated{.reply = decode_reply(turn->reply),
                    .context = decode_context(turn->context, dialogue.spec),
                    .notice = repeat.notice};
  repeated.parts = TRY(run_under_receipt(pass, repeated.reply));
  return repeated;
}

Result<Answers> run_one(Pass& pass, const Input::Confirm& pressed) {
  return run_confirmation(pass, pressed);
}

/// The rest need no data.
Result<Answers> run_one(Pass& /*pass*/, const auto& plan) {
  return Answers(plan);
}

}  // namespace

Run Pass::run_of(const Shape& shape, Record args) const {
  const Identity& identity = dialogue.identity;
  Run made = base;
  made.shape = &shape;
  made.args = std::move(args);
  made.viewer = identity.viewer();
  made.persona = identity.persona;
  made.now = identity.now;
  made.deadline = Deadline(dialogue.spec.settings.part_deadline);
  return made;
}

Filler Pass::filler(const Shape& shape) const {
  return {connection, dialogue.spec, dialogue.identity, shape};
}

Outcome Pass::read_steps(const Run& run) {
  Outcome outcome = decant::read_steps(run, connection);
  if (awaits_fetch(outcome)) {
    wanted.insert(wanted.end(), outcome.wanted.begin(), outcome.wanted.end());
  }
  return outcome;
}

Result<Answers> run(Pass& pass, const Plan& plan) {
  return std::visit([&](const auto& one) { return run_one(pass, one); }, plan);
}

Result<Answers> run_proposal(Pass& pass, const Shape& shape, Filling filling,
                             const Record& earlier) {
  const Stopwatch watch;
  pass.read.repeatable = false;
  Proposed proposed{.shape = &shape, .worth_resuming = !earlier.empty() && !is_quick(shape)};
  // The rules that can run already do, so that nobody fills a long form for nothing.
  if (shape.effect == Effect::write) {
    Run rules = pass.run_of(shape, filling.args);
    rules.missing = filling.missing;
    proposed.reads = pass.read_steps(rules);
  }
  if (note_refusal(shape, proposed.reads, earlier, filling)) {
    proposed.reads.answer = Value();
  }
  proposed.ms = watch.ms();
  if (proposed.reads.answer) {
    choose_question(pass.dialogue.spec.business.locale, shape, filling);
    proposed.form = TRY(pass.filler(shape).form(filling));
    if (shape.effect == Effect::write) {
      proposed.parts = TRY(run_beside_form(pass, shape, filling.args));
    }
    if (!filling.draft.token.empty()) {
      Tokens tokens(pass.connection, pass.dialogue.identity.visitor.id);
      proposed.held = TRY(tokens.find(filling.draft.token));
    }
  }
  proposed.filling = std::move(filling);
  return proposed;
}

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

}  // namespace decant
