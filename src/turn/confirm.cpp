#include "turn/confirm.hpp"

#include "base/ids.hpp"
#include "commit/redeem.hpp"
#include "run/confirmation.hpp"
#include "run/parts.hpp"
#include "turn/account.hpp"
#include "turn/recall.hpp"

namespace decant {

namespace {

/// How long a write's turn waits for a part that its jobs have yet to make, and how often it looks.
constexpr Millis kPatience{3000};
constexpr Millis kGlance{50};

bool awaits_jobs(const PartAnswer& part) {
  return part.answer && part.answer->outcome.answer && is_pending(*part.answer->outcome.answer);
}

/// Takes up the rest of a message, under the receipt of its first write.
Task<Poured> carry_on(TurnState& turn, const Poured& done, std::vector<ShapeRequest> agenda) {
  Dialogue& dialogue = turn.dialogue;
  dialogue.parent = std::exchange(dialogue.turn, random_id("t_"));
  dialogue.before = done.context;
  dialogue.said.clear();
  dialogue.gloss.clear();
  const std::function<Result<Answers>(Pass&)> next = [&](Pass& pass) -> Result<Answers> {
    const Result<> known = recognise(turn, pass.connection);
    return known ? run(pass, plan_requests(dialogue, agenda)) : known.error();
  };
  Answers answers = co_await answers_of(turn, next);
  if (changes_account(answers)) {
    answers = co_await change_account(turn, answers);
  }
  Poured poured = present(dialogue, answers);
  std::vector<Part>& parts = poured.reply.pour.parts;
  if (parts.size() == kMaxParts) {
    parts.erase(parts.end() - 2);
  }
  parts.insert(parts.begin(), done.reply.pour.parts[0])->id += ".receipt";
  co_return poured;
}

/// What to show in place of a receipt.
Result<Answers> run_unwritten(Pass& pass, const Confirmed& confirmed, Redemption redemption) {
  const Shape& shape = *confirmed.shape;
  auto* refused = std::get_if<Refused>(&redemption);
  if (!refused) {
    const Answers again = TRY(run_confirmation(pass, {confirmed.token.id}));
    return std::holds_alternative<Confirmed>(again) ? run_moved(pass, shape) : again;
  }
  Filling& filling = refused->filling;
  if (const Error& error = refused->outcome.answer.error(); error.code == "unverified") {
    return Gate{&shape, filling.args, error.message};
  }
  const Record accepted = filling.draft.args;
  filling.draft = *pass.dialogue.before.open;
  filling.draft.args = accepted;
  if (note_refusal(shape, refused->outcome, {}, filling)) {
    return run_proposal(pass, shape, std::move(filling), {});
  }
  return Proposed{
      .shape = &shape, .filling = filling, .reads = refused->outcome, .worth_resuming = true};
}

}  // namespace

Task<Poured> make_write(TurnState& turn, const Confirmed& confirmed) {
  const Services& services = turn.services;
  Dialogue& dialogue = turn.dialogue;
  const Run base = turn.base_run();
  Redemption redemption;
  const RuledWrite work = [&](Transaction& transaction, const std::function<bool()>& overran) {
    Redeemer redeemer{dialogue, base, services.staff, turn.caller.cookie};
    redeemer.base.overran = overran;
    Result<Redemption> result = redeem(transaction, std::move(redeemer), confirmed);
    if (!result) {
      return Result<>(result.error());
    }
    redemption = *std::move(result);
    return Result<>();
  };
  const Result<> committed = co_await commit_with_rules(services.store, services.workers, work);
  if (!committed) {
    throw StoreFailure{committed.error()};
  }

  auto* written = std::get_if<Written>(&redemption);
  if (!written) {
    const std::function<Result<Answers>(Pass&)> instead = [&](Pass& pass) -> Result<Answers> {
      const Result<> known = recognise(turn, pass.connection);
      return known ? run_unwritten(pass, confirmed, redemption) : known.error();
    };
    const Answers answers = co_await answers_of(turn, instead);
    co_return present(dialogue, answers);
  }
  turn.stored += written->stored;
  if (const std::vector<ShapeRequest> agenda = dialogue.before.open->agenda; !agenda.empty()) {
    co_return co_await carry_on(turn, written->receipt, agenda);
  }
  if (!has_parts_under_receipt(*confirmed.shape)) {
    co_return std::move(written->receipt);
  }
  const Repeated receipt{written->receipt.reply, written->receipt.context};
  co_return co_await follow_receipt(turn, receipt);
}

Task<Poured> follow_receipt(TurnState& turn, Repeated receipt) {
  const std::function<Result<>(Pass&)> look = [&](Pass& pass) -> Result<> {
    auto parts = run_under_receipt(pass, receipt.reply);
    if (!parts) {
      return parts.error();
    }
    receipt.parts = *std::move(parts);
    return {};
  };
  const std::function<void(Resume)> nothing = [](const Resume& /*never called*/) {};
  const Deadline patience(kPatience);
  for (;;) {
    co_await on_snapshot(turn, look);
    Poured poured = present(turn.dialogue, receipt);
    if (patience.passed() || std::ranges::none_of(receipt.parts, awaits_jobs)) {
      co_return poured;
    }
    show_progress(turn, std::move(poured.reply));
    const Deadline glance(kGlance);
    co_await until_resumed(nothing, glance);
  }
}

}  // namespace decant
