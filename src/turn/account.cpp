#include "turn/account.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "identity/codes.hpp"
#include "identity/sign_in.hpp"
#include "language/assent.hpp"
#include "language/messages.hpp"
#include "language/words.hpp"
#include "plan/drafts.hpp"
#include "turn/recall.hpp"

namespace decant {

namespace {

std::string code_prompt(const Locale& locale, const std::string& email) {
  return message(locale, "account.code_sent", {{"email", email}});
}

/// Gives the words that ask for the code, or else the reason why there is none.
Task<Result<std::string>> send_code(TurnState& turn, std::string email) {
  const Services& services = turn.services;
  const Identity& identity = turn.dialogue.identity;

  Result<IssuedCode> issued = IssuedCode{};
  const Store::Write issue = [&](Transaction& transaction) {
    const auto role = role_of(transaction, turn.dialogue.spec, services.staff, email);
    issued = role ? issue_code(transaction, turn.dialogue.spec, identity,
                               {email, !role->empty(), services.capped})
                  : role.error();
    return issued || issued.error().code == "refused" ? Result<>() : issued.error();
  };
  co_await on_writer(turn, issue);
  if (!issued) {
    co_return issued.error();
  }
  if (!issued->mail) {
    co_return turn.dialogue.spec.message("account.code_shared",
                                         {{"email", email}, {"digits", kLongCodeLength}});
  }
  Result<> sent;
  const std::function<void()> send = [&] { sent = services.send_mail(*issued->mail); };
  co_await services.mailers.run(send);
  if (sent) {
    co_return code_prompt(turn.dialogue.spec.business.locale, email);
  }
  log_error("mail_not_sent", {{"reason", sent.error().message}});
  const Store::Write withdraw = [&](Transaction& transaction) {
    return withdraw_code(transaction, issued->id, identity.now);
  };
  co_await on_writer(turn, withdraw);
  co_return Error{"refused", turn.dialogue.spec.message("account.code_unsent")};
}

/// Leaves a conversation that did not come along. The gated question stays, but unless it names
/// this email it loses the answers that were remembered from whoever used the browser before.
void start_afresh(Dialogue& dialogue, const std::string& email) {
  std::optional<Draft> gated = std::move(dialogue.before.gated);
  dialogue.before = {};
  dialogue.parent.clear();
  const auto is_theirs = [&](const auto& answer) { return answer.second == Value(email); };
  if (gated && std::ranges::none_of(gated->args, is_theirs)) {
    for (const auto& [name, remembered] : dialogue.identity.visitor.known) {
      if (gated->args[name] == remembered) {
        gated->args.erase(name);
      }
    }
  }
  dialogue.before.gated = std::move(gated);
}

Task<Attempt> prove(TurnState& turn, std::string code) {
  std::erase_if(code, [](char c) { return c == ' ' || c == '-'; });
  const Identity& identity = turn.dialogue.identity;
  const std::string cookie = new_cookie();
  Attempt attempt;
  Result<bool> came_along = false;
  const Store::Write work = [&](Transaction& transaction) -> Result<> {
    const auto tried = try_code(transaction, identity.visitor.id, code, identity.now);
    if (!tried) {
      return tried.error();
    }
    attempt = *tried;
    if (attempt.verdict == Attempt::Verdict::right) {
      came_along = sign_in(transaction, turn.dialogue.spec, identity, attempt.email,
                           turn.caller.cookie, cookie);
    }
    return came_along ? Result<>() : came_along.error();
  };
  co_await on_writer(turn, work);
  if (attempt.verdict == Attempt::Verdict::right) {
    turn.caller.cookie = cookie;
    if (!*came_along) {
      start_afresh(turn.dialogue, attempt.email);
    }
  }
  co_return attempt;
}

/// Carries on with the question that was gated, if there was one.
Task<Answers> welcome(TurnState& turn, const Shape& shape) {
  Dialogue& dialogue = turn.dialogue;
  Context& before = dialogue.before;
  const std::optional<Draft> gated = std::exchange(before.gated, std::nullopt);
  before.open.reset();
  std::erase_if(before.paused, [&](const Draft& draft) { return draft.shape == shape.name; });
  const std::function<Result<Answers>(Pass&)> work = [&](Pass& pass) -> Result<Answers> {
    if (const Result<> known = recognise(turn, pass.connection); !known) {
      return known.error();
    }
    if (gated) {
      return run(pass, plan_visit(dialogue, *dialogue.spec.shape(gated->shape), {gated->args}));
    }
    return Remark{.phrase = dialogue.spec.message("account.welcome_heading"),
                  .text = dialogue.spec.message("account.welcome",
                                                {{"email", dialogue.identity.visitor.email}}),
                  .about = &shape};
  };
  co_return co_await answers_of(turn, work);
}

Task<Answers> step_in(TurnState& turn, const Shape& shape, Filling filling) {
  const std::string code = filling.args["code"].text();
  const std::string email = filling.args["email"].text();
  for (Record* record : {&filling.args, &filling.scope, &filling.draft.args,
                         &filling.draft.rejected, &filling.draft.errors}) {
    record->erase("code");
  }
  std::erase(filling.missing, "code");
  const Draft* begun = turn.dialogue.before.draft_of(shape.name);
  const bool was_sent = begun && begun->awaited == "code" && begun->args["email"] == Value(email);

  if (!code.empty()) {
    const Attempt attempt = co_await prove(turn, code);
    if (attempt.verdict == Attempt::Verdict::right) {
      co_return co_await welcome(turn, shape);
    }
    if (attempt.verdict == Attempt::Verdict::wrong) {
      filling.reject("code", turn.dialogue.spec.message("account.code_wrong"), {});
    } else {
      filling.reject("email", turn.dialogue.spec.message("account.code_lapsed"), {});
    }
  } else if (filling.complete()) {
    Result<std::string> prompt = code_prompt(turn.dialogue.spec.business.locale, email);
    if (!was_sent || filling.changed.contains("email")) {
      prompt = co_await send_code(turn, email);
    }
    if (prompt) {
      filling.missing = {"code"};
      filling.prompt = *prompt;
    } else {
      filling.reject("email", prompt.error().message, {});
    }
  }
  const std::function<Result<Answers>(Pass&)> ask = [&](Pass& pass) {
    return run_proposal(pass, shape, filling, {});
  };
  co_return co_await answers_of(turn, ask);
}

Task<Answers> step_out(TurnState& turn) {
  Dialogue& dialogue = turn.dialogue;
  const bool signed_in = !dialogue.identity.visitor.email.empty();
  if (signed_in) {
    const Store::Write end = [&](Transaction& tx) { return sign_out(tx, turn.caller.cookie); };
    co_await on_writer(turn, end);
    const std::function<Result<>(Pass&)> anew = [&](Pass& pass) {
      return recognise(turn, pass.connection);
    };
    co_await on_snapshot(turn, anew);
    dialogue.before = {};
    dialogue.parent.clear();
  }
  Remark remark{.phrase = dialogue.spec.message("account.signed_out_heading"),
                .text = signed_in ? dialogue.spec.message("account.signed_out")
                                  : dialogue.spec.message("account.not_signed_in")};
  co_return remark;
}

}  // namespace

bool changes_account(const Answers& answers) {
  return std::holds_alternative<SignIn>(answers) || std::holds_alternative<SignOut>(answers);
}

Task<Answers> change_account(TurnState& turn, const Answers& answers) {
  const auto* way_in = std::get_if<SignIn>(&answers);
  Task<Answers> step = way_in ? step_in(turn, *way_in->shape, way_in->filling) : step_out(turn);
  co_return co_await std::move(step);
}

Task<std::string> take_code(TurnState& turn, std::string& text) {
  const Shape* shape = sign_in_shape(turn.dialogue.spec);
  const Identity& identity = turn.dialogue.identity;
  const Context& before = turn.dialogue.before;
  std::string masked = text;
  std::string code = shape ? mask_digits(masked, kLongCodeLength) : "";
  if (shape && code.empty()) {
    code = mask_digits(masked, kCodeLength);
  }
  if (code.empty()) {
    co_return "";
  }
  const Draft* begun = before.draft_of(shape->name);
  const bool awaited = begun && begun->awaited == "code";
  // Someone who is signed in has spent their code, so a number amid a request is no code either.
  constexpr size_t kLongestWithCode = 4;
  const bool is_amid_request = words_of(text).size() > (before.open ? 2 : kLongestWithCode);
  const bool other_form =
      (before.open && before.open->shape != shape->name && !before.open->awaited.empty()) ||
      (!awaited && !identity.visitor.email.empty() && is_amid_request);
  Result<bool> is_code = false;
  const std::function<Result<>(Pass&)> look = [&](Pass& pass) {
    is_code = was_sent_code(pass.connection, identity.visitor.id, identity.now);
    return is_code ? Result<>() : is_code.error();
  };
  co_await on_snapshot(turn, look);
  if (other_form && *is_code) {
    const Store::Write test = [&](Transaction& transaction) {
      is_code = matches_code(transaction, identity.visitor.id, code, identity.now);
      return is_code ? Result<>() : is_code.error();
    };
    co_await on_writer(turn, test);
  }
  if (!*is_code && (other_form || !awaited)) {
    co_return "";
  }
  text = masked;
  co_return awaited || identity.visitor.email.empty() ? code : "";
}

}  // namespace decant
