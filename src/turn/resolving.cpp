#include "turn/resolving.hpp"

#include <cmath>

#include "base/log.hpp"
#include "plan/drafts.hpp"
#include "plan/in_form.hpp"
#include "quote/translated_quotation.hpp"
#include "resolve/as_typed.hpp"
#include "resolve/questions.hpp"
#include "resolve/resolve.hpp"
#include "resolve/tool_calls.hpp"
#include "trail/lessons.hpp"

namespace decant {

namespace {

/// Understanding works in English, on the spec as it was written.
void put_in_visitors_words(const Dialogue& dialogue, const Interpretation& said,
                           Resolved& resolved) {
  const Spec& spec = dialogue.spec;
  if (said.gloss) {
    const AsTyped typed(*said.gloss, *said.interpreter->glosser(), spec, dialogue.before.args);
    const Draft* draft = dialogue.before.form_at_hand();
    typed.restore(resolved.understanding);
    typed.restore(resolved.form.arguments, draft ? draft->shape : "");
  }
  for (FactAnswer& answer : resolved.understanding.answers) {
    answer.shows_row = answer.shows_row ? spec.shape(answer.shows_row->name) : nullptr;
    if (answer.quotation && spec.source) {
      answer.quotation = translated(*answer.quotation, spec);
    }
  }
}

bool answers_form(const Dialogue& dialogue, const Resolved& resolved) {
  return dialogue.before.open && resolved.understanding.answers.empty() &&
         resolved.form.how >= FormAnswer::How::possible;
}

bool is_for_remote_model(const Dialogue& dialogue, const Resolved& resolved) {
  using enum Understanding::Doubt;
  const Understanding& heard = resolved.understanding;
  const bool amends = dialogue.form_in_view() && resolved.form.how >= FormAnswer::How::amends;
  // The model is shown neither the last question nor the shapes that are closed to the visitor.
  if (amends || heard.move != Move::none || read_move(dialogue.in_english()) != Move::none ||
      heard.arguments.refines || heard.outcome == Understanding::Outcome::gate) {
    return false;
  }
  return dialogue.spec.settings.interpreter->always ||
         (heard.requests.empty() && (heard.doubt == unknown || heard.doubt == close) &&
          std::ranges::none_of(heard.answers, &FactAnswer::is_sure));
}

Result<Resolved> resolve_here(TurnState& turn, Connection& connection, const Hearing& hearing) {
  Dialogue& dialogue = turn.dialogue;
  Catalogue& catalogue = *turn.edition.catalogue;
  Situation situation = hearing.situation;
  situation.taught = dialogue.spec.roles.empty() ? "" : TRY(taught_as(connection, dialogue.said));
  Resolved resolved{TRY(resolve(*hearing.interpretation, situation, catalogue, connection))};
  if (const Draft* draft = dialogue.before.form_at_hand()) {
    const OpenForm form{*dialogue.spec.shape(draft->shape), draft->args, draft->awaited};
    resolved.form = TRY(
        resolve_answer(form, *hearing.interpretation, hearing.situation, catalogue, connection));
  }
  if (const Quoter* quoter = turn.edition.quoter.get();
      quoter && !resolved.understanding.is_settled) {
    const Chooser chooser{*hearing.interpretation->interpreter, hearing.situation, catalogue,
                          connection};
    TRY(answer_questions(chooser, *quoter, *hearing.interpretation,
                         form_claim(dialogue, resolved.form), resolved.understanding));
  }
  put_in_visitors_words(dialogue, *hearing.interpretation, resolved);
  return resolved;
}

/// The local model's quotations stand, and where no tool is called so does its doubt.
Result<Resolved> resolve_remote(TurnState& turn, Connection& connection, const Hearing& hearing) {
  const Understanding local = TRY(resolve_here(turn, connection, hearing)).understanding;
  std::vector<FactAnswer> quoted;
  std::ranges::copy_if(local.answers, std::back_inserter(quoted), &FactAnswer::is_sure);
  std::vector<ToolCall> calls = *hearing.calls;
  std::erase_if(calls,
                [&](const ToolCall& call) { return call.shape->is_area && !quoted.empty(); });
  if (calls.empty()) {
    return Resolved{local.requests.empty() ? local
                                           : Understanding{.doubt = Understanding::Doubt::unknown,
                                                           .answers = local.answers}};
  }
  const Chooser chooser{*hearing.interpretation->interpreter, hearing.situation,
                        *turn.edition.catalogue, connection};
  Resolved resolved{TRY(resolve_calls(chooser, calls))};
  resolved.understanding.answers = quoted;
  return resolved;
}

}  // namespace

Result<Resolved> resolve_all(TurnState& turn, Connection& connection, const Hearing& hearing) {
  const Stopwatch watch;
  Dialogue& dialogue = turn.dialogue;
  Resolved resolved =
      TRY((hearing.calls ? resolve_remote : resolve_here)(turn, connection, hearing));
  const Understanding& heard = resolved.understanding;
  const bool gated = heard.outcome == Understanding::Outcome::gate;
  if (!answers_form(dialogue, resolved) && heard.move == Move::none) {
    dialogue.understood =
        Understood{gated ? "" : heard.best, gated ? Record() : heard.arguments.said,
                   std::round(heard.confidence * 1000) / 1000,
                   std::round((hearing.ms + watch.ms()) * 100) / 100};
  }
  return resolved;
}

Task<> ask_remote_model(TurnState& turn, Hearing& hearing) {
  const Dialogue& dialogue = turn.dialogue;
  const Spec& spec = dialogue.spec;
  bool is_wanted = false;
  const std::function<Result<>(Pass&)> weigh = [&](Pass& pass) -> Result<> {
    const auto taught =
        spec.roles.empty() ? std::string() : taught_as(pass.connection, dialogue.said);
    const Result<Resolved> resolved =
        taught ? resolve_here(turn, pass.connection, hearing) : taught.error();
    is_wanted = resolved && taught->empty() && is_for_remote_model(dialogue, *resolved);
    return resolved ? Result<>() : resolved.error();
  };
  co_await on_snapshot(turn, weigh);
  if (!is_wanted) {
    co_return;
  }
  const Stopwatch watch;
  Consultation answer =
      co_await consult(turn.services.http, spec.as_written(), hearing.situation, dialogue.said);
  hearing.ms += watch.ms();
  if (answer.failure.empty()) {
    hearing.calls = std::move(answer.calls);
  } else {
    log_error("interpreter_failed", {{"reason", answer.failure}});
    const char* words =
        spec.settings.interpreter->always ? "dialogue.busy" : "dialogue.not_understood";
    hearing.plan = doubt(spec, spec.message(words), answer.failure);
  }
}

}  // namespace decant
