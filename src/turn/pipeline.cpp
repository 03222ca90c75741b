#include "turn/pipeline.hpp"

#include "plan/drafts.hpp"
#include "plan/sentence.hpp"
#include "quote/quoter.hpp"
#include "turn/account.hpp"
#include "turn/confirm.hpp"
#include "turn/hearing.hpp"
#include "turn/recall.hpp"
#include "turn/resolving.hpp"

namespace decant {

namespace {

Result<> recall_all(TurnState& turn, Pass& pass, const Input& input) {
  TRY(recognise(turn, pass.connection));
  TRY(recall(pass, input.after));
  if (input.unsent) {
    keep_unsent(turn.dialogue, *input.unsent);
  }
  return {};
}

/// Resolves, plans and runs, as one function on one snapshot. `hearing` is null unless it was
/// typed.
Result<Answers> answer(TurnState& turn, Pass& pass, const Input& input, const Hearing* hearing) {
  if (!hearing) {
    TRY(recall_all(turn, pass, input));
    return run(pass, plan_input(turn.dialogue, input));
  }
  if (hearing->plan) {
    return run(pass, *hearing->plan);
  }
  const Interpretation& said = *hearing->interpretation;
  if (const Shape* pinned = turn.edition.quoter
                                ? turn.edition.quoter->pins().find(said.text, said.embedding,
                                                                   turn.dialogue.identity.persona)
                                : nullptr) {
    return run(pass, plan_visit(turn.dialogue, *turn.dialogue.spec.shape(pinned->name), {}));
  }
  const Resolved resolved = TRY(resolve_all(turn, pass.connection, *hearing));
  return run(pass, plan_sentence(turn.dialogue, resolved.understanding, resolved.form));
}

Result<Answers> run_again(TurnState& turn, Pass& pass, const std::string& id,
                          std::optional<Turn>& earlier) {
  TRY(recognise(turn, pass.connection));
  const Visitor& visitor = turn.dialogue.identity.visitor;
  earlier = TRY(Trail(pass.connection, visitor.id).find(id.empty() ? visitor.head : id));
  if (!earlier) {
    return Remark{};
  }
  TRY(stand_at(pass, *earlier));
  return run(pass, plan_again(turn.dialogue, *earlier));
}

/// Presents the answers, after the commit that some of them need first.
Task<Poured> conclude(TurnState& turn, Answers answers) {
  if (changes_account(answers)) {
    answers = co_await change_account(turn, answers);
  }
  if (const auto* receipt = std::get_if<Repeated>(&answers);
      receipt && !receipt->parts.empty() && receipt->notice.empty()) {
    co_return co_await follow_receipt(turn, *receipt);
  }
  if (const auto* confirmed = std::get_if<Confirmed>(&answers)) {
    co_return co_await make_write(turn, *confirmed);
  }
  co_return present(turn.dialogue, answers);
}

Task<Reply> record(TurnState& turn, Poured& poured) {
  if (!poured.recorded) {
    finish(turn.dialogue, poured);
    size_t stored = 0;
    const Store::Write append = [&](Transaction& transaction) -> Result<> {
      const Result<size_t> bytes = append_turn(transaction, turn.dialogue, poured);
      stored = bytes ? *bytes : 0;
      return bytes ? Result<>() : bytes.error();
    };
    co_await on_writer(turn, append);
    turn.stored += stored;
  }
  co_return std::move(poured.reply);
}

}  // namespace

Task<Reply> take_turn(TurnState& turn, const Input& input) {
  std::optional<Hearing> hearing;
  if (const auto* say = std::get_if<Input::Say>(&input.what)) {
    const std::function<Result<>(Pass&)> recalling = [&](Pass& pass) {
      return recall_all(turn, pass, input);
    };
    co_await on_snapshot(turn, recalling);
    hearing = co_await interpret(turn, say->text);
    if (turn.dialogue.spec.settings.interpreter && !hearing->plan) {
      co_await ask_remote_model(turn, *hearing);
    }
  }
  const std::function<Result<Answers>(Pass&)> answering = [&](Pass& pass) {
    return answer(turn, pass, input, hearing ? &*hearing : nullptr);
  };
  Answers answers = co_await answers_of(turn, answering);
  Task<Poured> concluding = conclude(turn, std::move(answers));
  Poured poured = co_await std::move(concluding);
  co_return co_await record(turn, poured);
}

Task<std::optional<Reply>> return_to(TurnState& turn, std::string id) {
  Dialogue& dialogue = turn.dialogue;
  std::optional<Turn> earlier;
  const std::function<Result<Answers>(Pass&)> again = [&](Pass& pass) {
    return run_again(turn, pass, id, earlier);
  };
  turn.progress = nullptr;
  const Answers answers = co_await answers_of(turn, again);
  if (!earlier) {
    co_return std::nullopt;
  }
  Poured poured = present(dialogue, answers);
  keep_if_unchanged(dialogue, *earlier, poured);
  if (poured.recorded && !id.empty()) {
    const Store::Write move = [&](Transaction& transaction) {
      return Trail(transaction, dialogue.identity.visitor.id).move_head(poured.reply.turn);
    };
    co_await on_writer(turn, move);
  }
  co_return co_await record(turn, poured);
}

}  // namespace decant
