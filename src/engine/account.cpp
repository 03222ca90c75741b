// Signing in and out. A code is read here and goes no further: not to a draft, a pour or a log.
#include <fmt/core.h>

#include <algorithm>

#include "base/ids.hpp"
#include "base/log.hpp"
#include "engine/chips.hpp"
#include "engine/stages.hpp"
#include "identity/sign_in.hpp"

namespace decant {

namespace {

/// Mails a code, or gives the reason in words for the visitor.
Task<Result<>> send_code(Scene& scene, std::string email) {
  Result<Mail> mail = Mail{};
  co_await writing(scene, [&](Transaction& transaction) -> Result<> {
    const Identity& identity = scene.identity;
    if (scene.newcomer) {
      if (auto started = start_guest(transaction, identity.visitor.id, scene.cookie, identity.now);
          !started) {
        return started;
      }
    }
    mail = issue_code(transaction, scene.spec(), identity.visitor.id, email, identity.now);
    return mail || mail.error().code == "refused" ? Result<>() : mail.error();
  });
  scene.newcomer = false;
  if (!mail) {
    co_return mail.error();
  }
  Result<> sent;
  const std::function<void()> send = [&] { sent = scene.services.send_mail(*mail); };
  co_await scene.services.mailers.run(send);
  if (!sent) {
    log_error("mail_not_sent", {{"reason", sent.error().message}});
    sent = Error{"refused", "We could not send the code just now. Please try again later."};
  }
  co_return sent;
}

Task<Attempt> prove(Scene& scene, std::string code) {
  std::erase_if(code, [](char c) { return c == ' ' || c == '-'; });
  const std::string cookie = new_cookie();
  Attempt attempt;
  co_await writing(scene, [&](Transaction& transaction) -> Result<> {
    const auto tried = try_code(transaction, scene.identity.visitor.id, code, scene.identity.now);
    if (!tried) {
      return tried.error();
    }
    attempt = *tried;
    if (attempt.verdict != Attempt::Verdict::right) {
      return {};
    }
    return sign_in(transaction, scene.spec(), scene.identity, attempt.email, scene.cookie, cookie);
  });
  if (attempt.verdict == Attempt::Verdict::right) {
    scene.cookie = cookie;
  }
  co_return attempt;
}

/// Carries on with the question that was gated, if there was one.
Task<Poured> welcome(Scene& scene, const Shape& shape) {
  const bool was_guest = scene.identity.visitor.email.empty();
  co_await recognise(scene);
  const std::optional<Draft> gated = std::exchange(scene.before.gated, std::nullopt);
  scene.before.open.reset();
  std::erase_if(scene.before.paused, [&](const Draft& draft) { return draft.shape == shape.name; });
  if (!was_guest) {
    scene.before = {};
    scene.parent.clear();
  }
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

void await_code(const std::string& email, Filling& filling) {
  filling.missing = {"code"};
  filling.prompt = fmt::format("We sent a code to {}. Type it here.", email);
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
      filling.reject("code", "That is not the code. It has six digits, and is in our latest mail.",
                     none);
    } else {
      filling.reject("email", "That code has lapsed. Give your email again for a new one.", none);
    }
  } else if (filling.complete() && was_sent && !filling.changed.contains("email")) {
    await_code(email, filling);
  } else if (filling.complete()) {
    const Result<> sent = co_await send_code(scene, email);
    if (sent) {
      await_code(email, filling);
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
