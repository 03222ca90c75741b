// From a typed sentence to what the visitor wants done.
#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "encoder/queue.hpp"
#include "engine/chips.hpp"
#include "engine/stages.hpp"
#include "identity/codes.hpp"
#include "understand/replies.hpp"
#include "understand/understander.hpp"

namespace decant {

namespace {

/// Shared with the encoder's worker, which may outlast the turn.
struct Hearing {
  Snapshot snapshot;
  std::string text;
  Situation situation;
  std::optional<Draft> draft;

  Result<> result;
  Understanding understanding;
  FormAnswer form;

  Result<> hear(Connection& connection) {
    const Understander& understander = *snapshot.understander;
    understanding = TRY(understander.understand(text, situation, connection));
    if (draft) {
      const OpenForm open{*snapshot.spec->shape(draft->shape), draft->args, draft->awaited};
      form = TRY(understander.answer(open, text, situation, connection));
    }
    return {};
  }
};

/// Null, with the reason, if the budget ran out first.
Task<Result<std::shared_ptr<Hearing>>> hear_in_time(const Scene& scene, std::string text) {
  const Context& before = scene.before;
  const Millis budget = scene.spec().settings.classify_budget;
  const Deadline deadline(budget);
  auto hearing = std::make_shared<Hearing>();
  hearing->snapshot = scene.snapshot;
  hearing->text = std::move(text);
  hearing->draft = before.open;
  hearing->situation = {scene.identity.persona, before.area, before.screen,
                        before.shape,           before.args, scene.identity.viewer(),
                        scene.identity.now};

  bool queued = false;
  const std::function<void(Resume)> start = [&](const Resume& resume) {
    const auto job = [hearing, resume, &store = scene.services.store] {
      hearing->result =
          store.read([&](Connection& connection) { return hearing->hear(connection); });
      resume();
    };
    queued = scene.services.encoders.submit(EncoderQueue::Lane::visitor, job, deadline);
    if (!queued) {
      resume();
    }
  };
  const bool in_time = co_await until_resumed(start, deadline);
  Error late{"late", queued
                         ? fmt::format("the classifier's budget of {} ms ran out", budget.count())
                         : "the classifier's queue is full"};
  if (!queued || !in_time) {
    co_return late;
  }
  if (!hearing->result) {
    throw StoreFailure{hearing->result.error()};
  }
  co_return hearing;
}

/// "Yes", "no" and the like answer what this turn asked, and nothing that an earlier one did.
std::optional<Intent> take_assent(const Scene& scene, Assent assent) {
  const Context& before = scene.before;
  const bool agrees = assent == Assent::yes || assent == Assent::resume;
  if (assent == Assent::none) {
    return std::nullopt;
  }
  if (!before.open) {
    if (!before.paused.empty() && (assent == Assent::resume || (agrees && before.offered))) {
      return Visit{before.paused.back().shape};
    }
    if (assent == Assent::cancel || (assent == Assent::no && before.offered)) {
      return Input::Cancel{};
    }
    return Doubt{"There is no open question to answer. What would you like to do?",
                 "nothing on screen asks for a yes or a no"};
  }
  const Draft& open = *before.open;
  const Field* awaited = named(scene.spec().shape(open.shape)->input, open.awaited);
  if (awaited && awaited->type.kind == Type::Kind::boolean && assent <= Assent::no) {
    return Visit{open.shape, {{{awaited->name, assent == Assent::yes}}}};
  }
  if (assent == Assent::yes && !open.token.empty()) {
    return Input::Confirm{open.token};
  }
  return agrees ? Intent(Visit{open.shape}) : Input::Cancel{};
}

Doubt doubt_about(const Scene& scene, const Understanding& heard) {
  const Spec& spec = scene.spec();
  switch (heard.doubt) {
    case Understanding::Doubt::close:
      return {"Which of these do you mean?",
              fmt::format("{} and {} are too close to call", heard.best, heard.rival),
              {chip_for(spec, *spec.shape(heard.best), heard.arguments.said),
               chip_for(spec, *spec.shape(heard.rival))}};
    case Understanding::Doubt::negated:
      return {"All right, I won’t. What would you like to do?", "the verb was negated"};
    case Understanding::Doubt::unsupported:
      return {
          "Sorry, that is not something we can do here.", "it is listed as unsupported", {}, true};
    case Understanding::Doubt::none:
    case Understanding::Doubt::unknown:
      break;
  }
  return {"Sorry, I did not understand that. Try other words, or one of these.",
          "no shape is near enough",
          {},
          true};
}

/// Inside a form, the words are an answer unless they are plainly about something else.
std::optional<Intent> take_answer(const Hearing& hearing) {
  const Understanding& heard = hearing.understanding;
  const Draft& draft = *hearing.draft;
  const bool placed = heard.outcome != Understanding::Outcome::ask;
  const bool negates = heard.doubt == Understanding::Doubt::negated && heard.best == draft.shape;
  if (placed && heard.best == draft.shape && !heard.arguments.more.empty()) {
    return std::nullopt;  // Several items are a request of their own.
  }
  switch (hearing.form.how) {
    case FormAnswer::How::certain:
      return Visit{draft.shape, hearing.form.arguments};
    case FormAnswer::How::possible:
      if (!negates && (!placed || !sounds_like_request(hearing.text))) {
        return Visit{draft.shape, hearing.form.arguments};
      }
      break;
    case FormAnswer::How::unlikely:
      if (!negates && !placed) {
        return Visit{draft.shape, hearing.form.arguments};
      }
      break;
    case FormAnswer::How::none:
      break;
  }
  return negates ? std::optional<Intent>(Input::Cancel{}) : std::nullopt;
}

/// "Take the second one" keeps what the question on screen said of dates and numbers, as that row's
/// chip would. After a write, only what would otherwise have to be asked again is kept.
void keep_from_screen(const Context& before, const Shape& shape, Record& said) {
  const bool picks_a_row = std::ranges::any_of(before.screen, [&](const Listed& listed) {
    return std::ranges::any_of(shape.input, [&](const Field& field) {
      return field.type.entity == listed.entity && has(listed.ids, said[field.name].text());
    });
  });
  if (!picks_a_row || before.open || before.draft_of(shape.name)) {
    return;
  }
  for (const Field& field : shape.input) {
    const bool is_plain =
        field.type.entity.empty() && field.facet.empty() && field.searches.empty() && !field.hidden;
    if (is_plain && (!before.shape.empty() || field.type.required()) &&
        !said.contains(field.name) && before.args.contains(field.name)) {
      said.set(field.name, before.args[field.name]);
    }
  }
}

Intent take_request(const Scene& scene, const Understanding& heard) {
  if (heard.outcome == Understanding::Outcome::gate) {
    return Visit{heard.guarded, {heard.arguments.said}};
  }
  const bool points_nowhere = heard.doubt == Understanding::Doubt::none && !heard.best.empty();
  if (heard.outcome == Understanding::Outcome::ask && !points_nowhere) {
    return doubt_about(scene, heard);
  }
  Visit visit{heard.best, heard.arguments};
  if (heard.arguments.refines) {
    visit.arguments.said = scene.before.args;
    visit.arguments.said.erase("page");
    visit.arguments.said.merge(heard.arguments.said);
  } else {
    keep_from_screen(scene.before, *scene.spec().shape(heard.best), visit.arguments.said);
  }
  return visit;
}

/// Keeps what may be a sign-in code out of everything that follows, and gives it if it is to be
/// tried. Where another form could take the digits, as a postcode, only the real code is one.
Task<std::string> take_code(Scene& scene, std::string& text) {
  const Shape* shape = sign_in_shape(scene.spec());
  const Identity& identity = scene.identity;
  std::string masked = text;
  std::string code = shape ? mask_digits(masked, kLongCodeLength) : "";
  if (shape && code.empty()) {
    code = mask_digits(masked, kCodeLength);
  }
  if (code.empty()) {
    co_return "";
  }
  const Draft* begun = scene.before.draft_of(shape->name);
  const bool awaited = begun && begun->awaited == "code";
  Result<bool> is_code = co_await read<bool>(scene, [&](Connection& connection) {
    return was_sent_code(connection, identity.visitor.id, identity.now);
  });
  const auto& open = scene.before.open;
  if (open && open->shape != shape->name && !open->awaited.empty()) {
    if (*is_code) {
      co_await writing(scene, [&](Transaction& transaction) {
        is_code = matches_code(transaction, identity.visitor.id, code, identity.now);
        return is_code ? Result<>() : is_code.error();
      });
    }
  } else if (awaited) {
    is_code = true;
  }
  if (*is_code) {
    text = masked;
  }
  co_return *is_code && (awaited || identity.visitor.email.empty()) ? code : "";
}

}  // namespace

Task<Intent> listen(Scene& scene, std::string text) {
  const std::string code = co_await take_code(scene, text);
  scene.said = text;
  if (!code.empty()) {
    Visit visit{sign_in_shape(scene.spec())->name};
    visit.arguments.said.set("code", code);
    co_return visit;
  }
  if (auto intent = take_assent(scene, read_assent(text))) {
    co_return *std::move(intent);
  }

  const Stopwatch watch;
  const auto hearing = co_await hear_in_time(scene, text);
  if (!hearing) {
    Doubt doubt{"We are busy just now. Please try again, or use one of these.",
                hearing.error().message};
    co_return doubt;
  }
  const Understanding& heard = (*hearing)->understanding;
  const double ms = std::round(watch.ms() * 100) / 100;
  if (auto intent = scene.before.open ? take_answer(**hearing) : std::nullopt) {
    co_return *std::move(intent);
  }
  const bool gated = heard.outcome == Understanding::Outcome::gate;
  scene.understood = Understood{gated ? "" : heard.best, gated ? Record() : heard.arguments.said,
                                std::round(heard.confidence * 1000) / 1000, ms};
  co_return take_request(scene, heard);
}

}  // namespace decant
