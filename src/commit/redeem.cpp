#include "commit/redeem.hpp"

#include "base/text.hpp"
#include "commit/commit.hpp"
#include "run/confirmation.hpp"
#include "run/parts.hpp"
#include "run/steps.hpp"
#include "trail/readers.hpp"

namespace decant {

namespace {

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

/// Before the write, whose own mail is to be in that language.
Result<> remember_language(Transaction& transaction, const Run& run) {
  const std::string& language = run.spec->language;
  if (run.spec->languages.size() < 2) {
    return {};
  }
  for (const std::string& who : {run.viewer.visitor, run.viewer.email}) {
    TRY(who.empty() ? Result<>() : note_reader(transaction, who, language, true, run.now));
  }
  for (const Field& field : run.shape->input) {
    const std::string& email = run.args[field.name].text();
    if (field.type.kind == Type::Kind::email && !email.empty() && !run.viewer.staff) {
      TRY(note_reader(transaction, email, language, false, run.now));
    }
  }
  return {};
}

Result<> identify_again(Transaction& transaction, Redeemer& redeemer) {
  Identity& identity = redeemer.dialogue.identity;
  identity = TRY(
      identify(transaction, redeemer.dialogue.spec, redeemer.staff, redeemer.cookie, identity.now));
  identity.client = redeemer.base.client;
  return {};
}

/// Builds the receipt for the visitor as the write left them, and appends it.
Result<Written> append_receipt(Transaction& transaction, Redeemer& redeemer, const Shape& shape,
                               const Filling& filling, const Outcome& outcome, double ms) {
  Dialogue& dialogue = redeemer.dialogue;
  Identity& identity = dialogue.identity;
  if (has(outcome.audit.calls, "trail.erase")) {
    dialogue.before = {};
    dialogue.parent.clear();
  }
  TRY(identify_again(transaction, redeemer));
  TRY(remember_answers(transaction, identity, shape, filling.args));
  for (const Shape* met = &shape; met; met = dialogue.spec.area(met->area)) {
    identity.marks[met->name] = identity.now;
  }
  identity.persona = persona_of(dialogue.spec, identity);
  Poured receipt = present_receipt(dialogue, shape, filling, outcome, ms);
  finish(dialogue, receipt);
  const size_t stored = TRY(append_turn(transaction, dialogue, receipt));
  receipt.recorded = true;
  return Written{std::move(receipt), stored};
}

}  // namespace

Result<Redemption> redeem(Transaction& transaction, Redeemer redeemer, const Confirmed& confirmed) {
  const Stopwatch watch;
  const Shape& shape = *confirmed.shape;
  Dialogue& dialogue = redeemer.dialogue;
  const Identity checked_as = dialogue.identity;
  TRY(identify_again(transaction, redeemer));
  Tokens tokens(transaction, dialogue.identity.visitor.id);
  if (dialogue.identity.visitor.id != checked_as.visitor.id ||
      !TRY(tokens.receipt_for(draft_of_token(confirmed.token.id))).empty()) {
    return Overtaken{};
  }
  Pass pass{dialogue, transaction, redeemer.base};
  const bool holds =
      dialogue.identity.persona == checked_as.persona && TRY(confirmed.read.replay(transaction));
  const std::optional<Checked> checked =
      holds ? confirmed.checked : TRY(check_write(pass, shape, confirmed.token));
  if (!checked) {
    return Overtaken{};
  }

  const Run run = pass.run_of(shape, checked->filling.args);
  Outcome outcome;
  const Result<> written = transaction.attempt([&]() -> Result<> {
    const Warrant warrant =
        TRY(tokens.spend(confirmed.token.id, dialogue.turn, dialogue.identity.now));
    TRY(remember_language(transaction, run));
    outcome = write_steps(run, checked->reads, transaction, warrant);
    return outcome.answer ? add_titles(transaction, run, outcome) : outcome.answer.error();
  });
  if (!written) {
    outcome.answer = written.error();
    return written.error().code == "stale_token" ? Redemption(Overtaken{})
                                                 : Refused{checked->filling, outcome};
  }
  return TRY(append_receipt(transaction, redeemer, shape, checked->filling, outcome, watch.ms()));
}

}  // namespace decant
