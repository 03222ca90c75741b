// Signing in and out. A code is read here and goes no further: not to a draft, a pour or a log.
#include <fmt/core.h>

#include <algorithm>

#include "base/ids.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "engine/chips.hpp"
#include "engine/stages.hpp"
#include "identity/codes.hpp"
#include "identity/sign_in.hpp"

namespace decant {

namespace {

std::string code_prompt(const std::string& email) {
  return fmt::format("We sent a code to {}. Type it here.", email);
}

/// Gives the words that ask for the code, or else the reason why there is none.
Task<Result<std::string>> send_code(Scene& scene, std::string email) {
  const Identity& identity = scene.identity;
  const CodeRequest request{email, has(scene.services.staff, email), scene.services.capped};
  Result<IssuedCode> issued = IssuedCode{};
  co_await writing(scene, [&](Transaction& transaction) -> Result<> {
    if (scene.newcomer) {
      if (auto started = start_guest(transaction, identity.visitor.id, scene.cookie, identity.now);
          !started) {
        return started;
      }
    }
    issued = issue_code(transaction, scene.spec(), identity, request);
    return issued || issued.error().code == "refused" ? Result<>() : issued.error();
  });
  scene.newcomer = false;
  if (!issued) {
    co_return issued.error();
  }
  if (!issued->mail) {
    co_return fmt::format("Many codes were asked for {}. Type the {}-digit one from our latest mail.",
                          email, kLongCodeLength);
  }
  Result<> sent;
  const std::function<void()> send = [&] { sent = scene.services.send_mail(*issued->mail); };
  co_await scene.services.mailers.run(send);
  if (sent) {
    co_return code_prompt(email);
  }
  log_error("mail_not_sent", {{"reason", sent.error().message}});
  co_await writing(scene, [&](Transaction& tx) { return withdraw_code(tx, issued->id, identity.now); });
  co_return Error{"refused", "We could not send the code just now. Please try again later."};
}

/// Leaves a conversation that did not come along. The gated question stays, but unless it names
/// this email it loses the answers that were remembered from whoever used the browser before.
void start_afresh(Scene& scene, const std::string& email) {
  std::optional<Draft> gated = std::move(scene.before.gated);
  scene.before = {};
  scene.parent.clear();
  const auto is_theirs = [&](const auto& answer) { return answer.second == Value(email); };
  if (gated && std::ranges::none_of(gated->args, is_theirs)) {
    for (const auto& [name, remembered] : scene.identity.visitor.known) {
      if (gated->args[name] == remembered) {
        gated->args.erase(name);
      }
    }
  }
  scene.before.gated = std::move(gated);
}

Task<Attempt> prove(Scene& scene, std::string code) {
  std::erase_if(code, [](char c) { return c == ' ' || c == '-'; });
  const std::string cookie = new_cookie();
  Attempt attempt;
  Result<bool> came_along = false;
  co_await writing(scene, [&](Transaction& transaction) -> Result<> {
    const auto tried = try_code(transaction, scene.identity.visitor.id, code, scene.identity.now);
    if (!tried) {
      return tried.error();
    }
    attempt = *tried;
    if (attempt.verdict != Attempt::Verdict::right) {
      return {};
    }
    came_along =
        sign_in(transaction, scene.spec(), scene.identity, attempt.email, scene.cookie, cookie);
    return came_along ? Result<>() : came_along.error();
  });
  if (attempt.verdict == Attempt::Verdict::right) {
    scene.cookie = cookie;
    if (!*came_along) {
      start_afresh(scene, attempt.email);
    }
  }
  co_return attempt;
}

/// Carries on with the question that was gated, if there was one.
Task<Poured> welcome(Scene& scene, const Shape& shape) {
  co_await recognise(scene);
  const std::optional<Draft> gated = std::exchange(scene.before.gated, std::nullopt);
  scene.before.open.reset();
  std::erase_if(scene.before.paused, [&](const Draft& draft) { return draft.shape == shape.name; });
  if (gated) {
    Visit visit{gated->shape, {gated->args}};
    co_return co_await visit_shape(scene, std::move(visit));
  }
  Poured poured = pour_note(scene, Reply::Kind::answer,
                            fmt::format("You are signed in as {}.", scene.identity.visitor.email));
  poured.reply.shape = poured.reply.pour.parts[0].id = poured.reply.pour.parts[0].verify.shape =
      shape.name;
  poured.reply.pour.phrase = "Welcome";
  poured.reply.pour.chips = ways_on(scene);
  poured.context.shape.clear();
  poured.context.offered = true;
  co_return poured;
}

void await_code(std::string prompt, Filling& filling) {
  filling.missing = {"code"};
  filling.prompt = std::move(prompt);
}

}  // namespace

bool runs_call(const Shape& shape, std::string_view call) {
  return std::ranges::count(shape.plan, call, &Step::call) > 0;
}

const Shape* sign_in_shape(const Spec& spec) {
  const auto found = std::ranges::find_if(
      spec.shapes, [](const Shape& shape) { return runs_call(shape, "identity.signIn"); });
  return found == spec.shapes.end() ? nullptr : &*found;
}

Task<> recognise(Scene& scene) {
  if (scene.cookie.empty()) {
    scene.identity = {.now = scene.services.clock()};
    scene.identity.persona = persona_of(scene.spec(), scene.identity);
  } else {
    scene.identity = co_await read<Identity>(scene, [&](Connection& connection) {
      return identify(connection, scene.spec(), scene.services.staff, scene.cookie,
                      scene.services.clock());
    });
  }
  scene.identity.client = scene.client;
  scene.newcomer = scene.identity.visitor.id.empty();
  if (scene.newcomer) {
    scene.cookie = new_cookie();
    scene.identity.visitor.id = random_id("v_");
  }
}

Task<Poured> visit_sign_in(Scene& scene, const Shape& shape, Filling filling) {
  const std::string code = filling.args["code"].text();
  const std::string email = filling.args["email"].text();
  for (Record* record : {&filling.args, &filling.scope, &filling.draft.args,
                         &filling.draft.rejected, &filling.draft.errors}) {
    record->erase("code");
  }
  std::erase(filling.missing, "code");
  const Draft* begun = scene.before.draft_of(shape.name);
  const bool was_sent = begun && begun->awaited == "code" && begun->args["email"] == Value(email);
  const Record none;

  if (!code.empty()) {
    const Attempt attempt = co_await prove(scene, code);
    if (attempt.verdict == Attempt::Verdict::right) {
      co_return co_await welcome(scene, shape);
    }
    if (attempt.verdict == Attempt::Verdict::wrong) {
      filling.reject("code", "That is not the code. It is the number in our latest mail.",
                     none);
    } else {
      filling.reject("email", "That code has lapsed. Give your email again for a new one.", none);
    }
  } else if (filling.complete() && was_sent && !filling.changed.contains("email")) {
    await_code(code_prompt(email), filling);
  } else if (filling.complete()) {
    const Result<std::string> sent = co_await send_code(scene, email);
    if (sent) {
      await_code(*sent, filling);
    } else {
      filling.reject("email", sent.error().message, none);
    }
  }
  Poured poured = co_await propose(scene, shape, std::move(filling), none, "");
  poured.context.gated = scene.before.gated;
  co_return poured;
}

Task<Poured> visit_sign_out(Scene& scene) {
  const bool signed_in = !scene.identity.visitor.email.empty();
  if (signed_in) {
    co_await writing(scene, [&](Transaction& tx) { return sign_out(tx, scene.cookie); });
    co_await recognise(scene);
    scene.before = {};
    scene.parent.clear();
  }
  Poured poured = pour_note(scene, Reply::Kind::answer,
                            signed_in ? "You are signed out." : "You are not signed in.");
  poured.reply.pour.phrase = "Signed out";
  poured.reply.pour.chips = ways_on(scene);
  co_return poured;
}

}  // namespace decant
