#include "present/present.hpp"

#include "base/text.hpp"
#include "plan/drafts.hpp"
#include "plan/focus.hpp"
#include "pour/encoding.hpp"
#include "present/address_query.hpp"
#include "present/frame.hpp"
#include "present/presenter.hpp"
#include "present/proposal.hpp"
#include "present/quoting.hpp"
#include "present/wording.hpp"
#include "spec/expression.hpp"
#include "spec/translation/translated.hpp"

namespace decant {

namespace {

/// A search that found nothing is demand that the business did not meet.
bool found_nothing(const Answered& answered) {
  const Shape& shape = *answered.shape;
  const auto lead = shape.is_area ? nullptr : answered.parts[0].answer;
  const auto is_sought = [&](const Field& field) {
    return !field.searches.empty() && answered.filling.args[field.name].truthy();
  };
  return lead && lead->outcome.answer && (*lead->outcome.answer)["items"] == Value(Array{}) &&
         !(*lead->outcome.answer)["total"].truthy() && std::ranges::any_of(shape.input, is_sought);
}

Poured pour_of(const Dialogue& dialogue, const Answered& answered) {
  const Spec& spec = dialogue.spec;
  const Shape& shape = *answered.shape;
  const Filling& filling = answered.filling;
  Poured poured = begin_pour(dialogue, shape);
  Reply& reply = poured.reply;
  Pour& pour = reply.pour;
  poured.context.shape = shape.name;
  poured.context.args = reply.args = filling.args;
  reply.place = dialogue.turn.empty() ? address_with_query(spec, shape, filling.args, filling.scope)
                                      : address_of(spec, shape, filling.scope);
  pour.phrase = interpolate(shape.phrase, scope_in_language(filling.scope, shape, spec),
                            spec.business.locale);
  add_parts(dialogue, answered.parts, pour);
  if (pour.parts.empty()) {
    const Note note =
        shape.say.empty() ? Note{shape.asks} : note_of(shape.say, {}, spec.business.locale);
    pour.parts.push_back({shape.name, shape.label, note, {}, verify_line(shape, {}, 0)});
  }
  if (auto pages = shape.is_area && pour.parts.size() < kMaxParts
                       ? pages_part(dialogue, *spec.area(shape.name))
                       : std::nullopt) {
    pour.parts.push_back(*std::move(pages));
  }
  // What stands on the page already needs no button.
  if (auto* detail = std::get_if<Detail>(&pour.parts[0].body)) {
    std::erase_if(detail->item.actions, [&](const Chip& chip) {
      return std::ranges::count(pour.parts, chip.shape, &Part::id) > 0;
    });
  }
  reply.kind = pour.parts.size() > 1 ? Reply::Kind::composite : Reply::Kind::answer;
  pour.chips = Chips(spec, dialogue.identity, shape, filling.args).for_pour(pour.parts);
  poured.unmet = found_nothing(answered);
  if (!dialogue.turn.empty()) {
    add_footnotes(dialogue, answered.footnotes, pour);
  }
  note_screen(dialogue, poured);
  for (const PartAnswer& part : answered.parts) {
    if (part.answer && part.shape != &shape &&
        std::ranges::count(shape.compose, part.shape->name, &PartPlan::shape) == 0) {
      note_focus(poured.context, *part.shape, part.answer->filling.args, false);
    }
  }
  note_focus(poured.context, shape, filling.args, false);
  add_fact_answers(dialogue, answered.footnotes.answers, poured);
  return poured;
}

Poured pour_of(const Dialogue& dialogue, const Quote& quote) {
  return pour_quote(dialogue, quote);
}

Poured pour_of(const Dialogue& dialogue, const Proposed& proposed) {
  Poured poured = pour_proposal(dialogue, proposed);
  add_fact_answers(dialogue, proposed.footnotes.answers, poured);
  return poured;
}

Poured pour_of(const Dialogue& dialogue, const Ambiguous& ambiguous) {
  Poured poured = pour_choice(dialogue, ambiguous);
  add_fact_answers(dialogue, ambiguous.footnotes.answers, poured);
  return poured;
}

Poured pour_of(const Dialogue& dialogue, const Remark& remark) {
  return pour_remark(dialogue, remark);
}

Poured pour_of(const Dialogue& dialogue, const Repeated& repeated) {
  Poured poured{.reply = repeated.reply, .context = repeated.context};
  Pour& pour = poured.reply.pour;
  add_parts(dialogue, repeated.parts, pour);
  poured.recorded = repeated.notice.empty();
  if (!poured.recorded) {
    // The parts under a receipt are made anew each time, so only the receipt and the notice stay.
    pour.parts.resize(1);
    add_footnotes(dialogue, {{repeated.notice}}, pour);
    poured.reply.turn = dialogue.turn;
    poured.context.offered = false;
  }
  return poured;
}

Poured pour_of(const Dialogue& dialogue, const Gate& gate) {
  const Shape* way_in = sign_in_shape(dialogue.spec);
  Remark remark{Reply::Kind::gate, dialogue.spec.message("account.closed_heading"),
                dialogue.spec.message("account.closed"),
                gate.why.empty() ? "not open to the persona " + dialogue.identity.persona
                                 : "past a cap on guests"};
  if (!way_in || !dialogue.may_use(*way_in) || !dialogue.identity.visitor.email.empty()) {
    return pour_remark(dialogue, remark);
  }
  remark.phrase = dialogue.spec.message("account.gate_heading");
  remark.text = trim(gate.why + " " + dialogue.spec.message("account.gate"));
  Poured poured = pour_remark(dialogue, remark);
  std::vector<Chip>& chips = poured.reply.pour.chips;
  std::erase_if(chips, [&](const Chip& chip) { return chip.shape == way_in->name; });
  chips.insert(chips.begin(), chip_for(dialogue.spec, *way_in));
  poured.context.gated = Draft{gate.shape->name, gate.args};
  // Going back to the write that a cap has just stopped would only come here again.
  if (!gate.why.empty()) {
    poured.context.offered = false;
    std::erase_if(poured.context.paused,
                  [&](const Draft& draft) { return draft.shape == gate.shape->name; });
  }
  return poured;
}

Poured pour_of(const Dialogue& dialogue, const Input::Cancel& /*cancel*/) {
  const Context& before = dialogue.before;
  const Draft* left = before.open ? &*before.open : nullptr;
  if (!left && !before.paused.empty()) {
    left = &before.paused.back();
  }
  Poured poured =
      pour_remark(dialogue, {.phrase = left ? dialogue.spec.message("form.cancelled_heading")
                                            : dialogue.spec.message("form.none_open_heading"),
                             .text = left ? dialogue.spec.message("form.cancelled")
                                          : dialogue.spec.message("form.none_open")});
  poured.context.gated.reset();
  poured.context.offered = false;
  if (left) {
    std::erase_if(poured.context.paused,
                  [&](const Draft& draft) { return draft.shape == left->shape; });
    poured.revoked.push_back(left->token);
    add_footnotes(dialogue, left_undone(dialogue, left->agenda), poured.reply.pour);
  }
  return poured;
}

Poured pour_of(const Dialogue& /*dialogue*/, const auto& /*errand*/) {
  throw std::logic_error("only the outcome of a commit can be presented");
}

/// Adds a chip for each paused draft, and asks about the latest if this turn interrupted it.
void offer_to_resume(const Spec& spec, Poured& poured) {
  Context& context = poured.context;
  Pour& pour = poured.reply.pour;
  context.offered = context.offered && !context.open && !context.paused.empty();
  if (context.open) {
    return;
  }
  for (const Draft& draft : context.paused) {
    Chip chip = chip_for(spec, *spec.shape(draft.shape));
    chip.label = spec.message("form.resume_chip", {{"shape", chip.label}});
    std::erase_if(pour.chips, [&](const Chip& other) { return other.shape == chip.shape; });
    pour.chips.insert(pour.chips.begin(), std::move(chip));
  }
  if (context.offered && pour.parts.size() < kMaxParts) {
    const Shape& shape = *spec.shape(context.paused.back().shape);
    pour.parts.push_back({.id = shape.name + ".resume",
                          .body = Note{spec.message("form.resume", {{"shape", shape.label}})},
                          .verify = {.shape = shape.name, .area = shape.area}});
  }
}

}  // namespace

Poured present(const Dialogue& dialogue, const Answers& answers) {
  return std::visit([&](const auto& one) { return pour_of(dialogue, one); }, answers);
}

Poured present_receipt(const Dialogue& dialogue, const Shape& write, const Filling& filling,
                       const Outcome& outcome, double ms) {
  const Spec& spec = dialogue.spec;
  Poured poured = begin_pour(dialogue, write);
  Pour& pour = poured.reply.pour;
  poured.context.args = poured.reply.args = filling.args;
  poured.context.offered = !poured.context.paused.empty();
  pour.parts.push_back(Presenter(spec, dialogue.identity, write, filling).part(outcome, ms));
  pour.chips = Chips(spec, dialogue.identity, write, filling.args).for_pour(pour.parts);
  note_focus(poured.context, write,
             write.is(Managed::Verb::add) ? outcome.answer->record() : filling.args, true);
  poured.context.written = write.name;
  if (const std::string& id = (*outcome.answer)["id"].text();
      write.is(Managed::Verb::add) || write.is(Managed::Verb::edit)) {
    poured.context.screen = {{write.name, write.managed->entity, {id}}};
  }
  poured.context.undo = undo_of(spec, write, filling.scope, *outcome.answer);
  return poured;
}

void finish(const Dialogue& dialogue, Poured& poured) {
  std::erase(poured.revoked, "");
  offer_person_after_misses(dialogue, poured);
  offer_to_resume(dialogue.spec, poured);
  poured.context.language =
      dialogue.language.empty() ? dialogue.before.language : dialogue.language;
  poured.reply.pour.said = dialogue.said;
  poured.reply.pour.understood = dialogue.understood;
  poured.reply.pour.done = true;
}

void keep_if_unchanged(const Dialogue& dialogue, const Turn& turn, Poured& fresh) {
  const Context& then = dialogue.before;
  const bool proposed = turn.kind == kind_name(Reply::Kind::confirm_write) && then.open;
  fresh.unmet = false;
  if (fresh.recorded || fresh.issued || fresh.reply.shape != turn.shape ||
      fresh.context.open.has_value() != proposed) {
    return;
  }
  if (proposed) {
    if (fresh.reply.kind == Reply::Kind::confirm_write &&
        !is_in_other_language(turn.context, dialogue.spec)) {
      fresh = {.reply = decode_reply(turn.reply), .context = then, .recorded = true};
    }
    return;
  }
  // "The second one" must mean what is second now.
  const auto lead_rows = [](const Context& context) {
    return context.screen.empty() ? Strings() : context.screen[0].ids;
  };
  fresh.context.paused = then.paused;
  fresh.context.offered = then.offered;
  if (lead_rows(fresh.context) == lead_rows(then)) {
    finish(dialogue, fresh);
    fresh.reply.turn = turn.id;
    fresh.reply.pour.said = turn.said;
    fresh.recorded = true;
  }
}

}  // namespace decant
