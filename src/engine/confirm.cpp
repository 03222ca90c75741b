// Spending a confirmation: the only road to a visitor's write.
#include "base/ids.hpp"
#include "base/text.hpp"
#include "engine/presenter.hpp"
#include "engine/stages.hpp"
#include "pour/encoding.hpp"
#include "run/plan.hpp"

namespace decant {

namespace {

/// Each way in which the transaction can end. Only `Written` changed anything.
struct Written {
  Poured poured;
};
struct Replayed {
  Reply reply;
};
struct Stale {};
struct Moved {};
struct Refused {
  Filling filling;
  Outcome outcome;
};
using Redemption = std::variant<Stale, Written, Replayed, Moved, Refused>;

Result<Redemption> replay(Connection& connection, const Scene& scene, const Token& token) {
  const auto turn = TRY(Trail(connection, scene.identity.visitor.id).find(token.receipt));
  return turn ? Redemption(Replayed{decode_reply(turn->reply)}) : Stale{};
}

Result<> remember_answers(Transaction& transaction, const Identity& identity, const Shape& shape,
                          const Record& args) {
  Record known = identity.visitor.known;
  for (const Field& field : shape.input) {
    if (field.remember && args[field.name].truthy()) {
      known.set(field.name, args[field.name]);
    }
  }
  if (known == identity.visitor.known) {
    return {};
  }
  return Visitors(transaction).set_known(identity.visitor.id, known);
}

/// Builds the receipt from what the write left, and appends it.
Result<Poured> append_receipt(Transaction& transaction, Scene scene, const Shape& shape,
                              const Filling& filling, const Outcome& outcome, double ms) {
  const Spec& spec = scene.spec();
  if (has(outcome.audit.calls, "trail.erase")) {
    scene.before = {};
    scene.parent.clear();
  }
  scene.identity =
      TRY(identify(transaction, spec, scene.services.staff, scene.cookie, scene.identity.now));
  TRY(remember_answers(transaction, scene.identity, shape, filling.args));
  for (const Shape* met = &shape; met; met = spec.area(met->area)) {
    scene.identity.marks[met->name] = scene.identity.now;
  }
  scene.identity.persona = persona_of(spec, scene.identity);

  Poured poured = begin_pour(scene, shape);
  Pour& pour = poured.reply.pour;
  poured.context.args = poured.reply.args = filling.args;
  poured.context.offered = !poured.context.paused.empty();
  pour.parts.push_back(
      TRY(Presenter(transaction, spec, scene.identity, shape, filling).part(outcome, ms)));
  pour.chips = Chips(spec, scene.identity, shape, filling.args).for_pour(pour.parts);
  offer_to_resume(spec, poured);
  seal(scene, poured.reply);
  TRY(append_turn(transaction, scene, poured));
  poured.recorded = true;
  return poured;
}

/// The guard, the reads, the token, the writes and the turn, all or nothing.
Result<Redemption> redeem(Transaction& transaction, Scene scene, const std::string& id,
                          const OutsideAnswers& outside, const Stopwatch& watch) {
  const Spec& spec = scene.spec();
  const Instant now = scene.identity.now;
  scene.identity = TRY(identify(transaction, spec, scene.services.staff, scene.cookie, now));
  scene.identity.client = scene.client;
  Tokens tokens(transaction, scene.identity.visitor.id);
  const auto token = TRY(tokens.find(id));
  if (token && !token->receipt.empty()) {
    return replay(transaction, scene, *token);
  }
  if (!token || !token->open(now)) {
    return Stale{};
  }
  const Shape& shape = *spec.shape(token->shape);
  const Filling filling =
      TRY(Filler(transaction, spec, scene.identity, shape).fill({}, token->args));
  if (!scene.may_use(shape) || !filling.complete()) {
    return Moved{};
  }
  Run run = run_of(scene, shape, filling.args);
  run.outside = outside;
  Outcome outcome = reread_plan(run, transaction);
  if (!outcome.answer || figures_of(spec, shape, filling, outcome.steps).digest != token->figures) {
    return Moved{};
  }

  const Result<> written = transaction.attempt([&]() -> Result<> {
    const Warrant warrant = TRY(tokens.spend(id, scene.turn, now));
    outcome = write_plan(run, outcome, transaction, warrant);
    return outcome.answer ? Result<>() : outcome.answer.error();
  });
  if (!written) {
    outcome.answer = written.error();
    return Refused{filling, outcome};
  }
  return Written{TRY(append_receipt(transaction, scene, shape, filling, outcome, watch.ms()))};
}

/// A write's outside reads are made again before its transaction, which must not wait for them.
Task<OutsideAnswers> fetch_first(const Scene& scene, const Shape& shape, const Token& token) {
  if (!token.receipt.empty() || !reads_outside(scene.spec(), shape)) {
    co_return OutsideAnswers();
  }
  const Filling filling = co_await read<Filling>(scene, [&](Connection& connection) {
    return Filler(connection, scene.spec(), scene.identity, shape).fill({}, token.args);
  });
  Outcome reads = co_await run_reads(scene, shape, filling.args);
  co_return std::move(reads.outside);
}

Poured pour_stale(const Scene& scene, const std::optional<Token>& token) {
  Doubt doubt{"That confirmation is no longer open, so nothing was changed.",
              "the token is unknown, edited, cancelled or expired"};
  if (const Shape* shape = token ? scene.spec().shape(token->shape) : nullptr;
      shape && scene.may_use(*shape)) {
    const bool begun = scene.before.draft_of(shape->name) != nullptr;
    doubt.chips.push_back(chip_for(scene.spec(), *shape, begun ? Record() : token->args));
  }
  return pour_ask(scene, std::move(doubt));
}

/// Proposes the next of several items, under the receipt of the last.
Task<Poured> carry_on(Scene& scene, const Poured& done, std::vector<Arguments> more) {
  scene.parent = std::exchange(scene.turn, random_id("t_"));
  scene.before = done.context;
  scene.said.clear();
  Visit next{done.reply.shape, more[0]};
  next.arguments.more.assign(more.begin() + 1, more.end());
  Poured poured = co_await visit_shape(scene, std::move(next));
  Part receipt = done.reply.pour.parts[0];
  receipt.id += ".receipt";
  if (poured.reply.pour.parts.size() < kMaxParts) {
    poured.reply.pour.parts.insert(poured.reply.pour.parts.begin(), std::move(receipt));
  }
  co_return poured;
}

Task<Poured> pour_refused(Scene& scene, const Shape& shape, Refused refused, double ms) {
  refused.filling.draft.token = scene.before.open->token;
  if (const Error& error = refused.outcome.answer.error(); error.code == "unverified") {
    co_return pour_gate(scene, shape, refused.filling.args, error.message);
  }
  const Record none;
  if (note_refusal(shape, refused.outcome, none, refused.filling)) {
    co_return co_await propose(scene, shape, std::move(refused.filling), none, "");
  }
  Poured poured = begin_pour(scene, shape);
  poured.reply.args = refused.filling.args;
  poured.reply.pour.parts.push_back(failed_part(shape, refused.outcome, ms));
  poured.revoked.push_back(std::exchange(refused.filling.draft.token, ""));
  poured.context.paused.push_back(std::move(refused.filling.draft));
  poured.context.offered = false;
  co_return poured;
}

/// Makes the token's draft the open one, whichever turn the button was pressed on.
void reopen(Context& context, const Token& token) {
  const Draft* begun = context.draft_of(token.shape);
  Draft draft = begun && begun->token == token.id
                    ? *begun
                    : Draft{.shape = token.shape, .args = token.args, .token = token.id};
  std::erase_if(context.paused, [&](const Draft& other) { return other.shape == token.shape; });
  if (context.open && context.open->shape != token.shape) {
    context.paused.push_back(*context.open);
  }
  context.open = std::move(draft);
}

}  // namespace

Task<Poured> confirm(Scene& scene, Input::Confirm pressed) {
  const Stopwatch watch;
  std::optional<Token> token;
  bool edited = false;
  co_await reading(scene, [&](Connection& connection) -> Result<> {
    auto found = Tokens(connection, scene.identity.visitor.id).find(pressed.token);
    if (!found) {
      return found.error();
    }
    token = *found;
    const Shape* shape = token ? scene.spec().shape(token->shape) : nullptr;
    if (shape && pressed.fields && token->receipt.empty()) {
      const auto now = Filler(connection, scene.spec(), scene.identity, *shape)
                           .fill({.args = token->args}, *pressed.fields);
      edited = !now || !now->complete() || now->args != token->args;
    }
    return {};
  });
  const Shape* shape = token ? scene.spec().shape(token->shape) : nullptr;
  if (!shape || (token->receipt.empty() && !token->open(scene.identity.now) && !edited)) {
    co_return pour_stale(scene, token);
  }
  if (!scene.may_use(*shape)) {
    co_return pour_gate(scene, *shape, token->args);
  }
  reopen(scene.before, *token);
  Visit again{shape->name};
  if (edited) {
    again.arguments.said = *pressed.fields;
    again.notice = "You changed your answers, so please look over this once more.";
    co_return co_await visit_shape(scene, std::move(again));
  }

  const OutsideAnswers outside = co_await fetch_first(scene, *shape, *token);
  Redemption redemption;
  co_await writing(scene, [&](Transaction& transaction) -> Result<> {
    auto result = redeem(transaction, scene, token->id, outside, watch);
    if (!result) {
      return result.error();
    }
    redemption = *std::move(result);
    return {};
  });

  if (auto* written = std::get_if<Written>(&redemption)) {
    if (scene.before.open->more.empty()) {
      co_await follow_receipt(scene, written->poured.reply, true);
      co_return std::move(written->poured);
    }
    co_return co_await carry_on(scene, written->poured, scene.before.open->more);
  }
  if (auto* replayed = std::get_if<Replayed>(&redemption)) {
    Poured poured{.reply = std::move(replayed->reply), .recorded = true};
    co_await follow_receipt(scene, poured.reply, true);
    co_return poured;
  }
  if (auto* refused = std::get_if<Refused>(&redemption)) {
    co_return co_await pour_refused(scene, *shape, std::move(*refused), watch.ms());
  }
  if (std::holds_alternative<Stale>(redemption)) {
    co_return pour_stale(scene, token);
  }
  again.notice = "The figures have changed since you saw them. Nothing was done yet.";
  co_return co_await visit_shape(scene, std::move(again));
}

}  // namespace decant
