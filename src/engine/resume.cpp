// Showing an earlier turn again.
#include "engine/chips.hpp"
#include "engine/stages.hpp"
#include "pour/encoding.hpp"

namespace decant {

namespace {

/// Whether the turn proposed a write that was made since.
Task<bool> was_spent(const Scene& scene, const Draft& draft) {
  const auto token = co_await read<std::optional<Token>>(scene, [&](Connection& connection) {
    return Tokens(connection, scene.identity.visitor.id).find(draft.token);
  });
  co_return token && !token->receipt.empty();
}

}  // namespace

Task<Poured> pour_again(Scene& scene, Turn turn) {
  const Context then = decode_context(turn.context, scene.spec());
  scene.before = then;
  scene.parent = turn.id;
  Poured kept{.context = then, .recorded = true};
  if (!turn.reply.is_null()) {
    kept.reply = decode_reply(turn.reply);
  }
  const Shape* shape = scene.spec().shape(turn.shape);
  if (shape && !scene.may_use(*shape)) {
    const Record none;
    co_return pour_gate(scene, *shape, none);
  }

  // A receipt, a question and a form with its errors stand as they were said.
  const bool proposed = kept.reply.kind == Reply::Kind::confirm_write && then.open;
  bool stands = !turn.reply.is_null() && !proposed;
  if (proposed) {
    stands = co_await was_spent(scene, *then.open);
  }
  scene.progress = nullptr;
  if (stands) {
    co_await follow_receipt(scene, kept.reply, false);
    co_return kept;
  }
  if (!shape) {
    co_return pour_note(scene, Reply::Kind::answer, "That is no longer here.");
  }

  Visit visit{shape->name, {proposed ? Record() : then.args}};
  Poured fresh = co_await visit_shape(scene, std::move(visit));
  fresh.unmet = false;
  if (fresh.issued || fresh.context.open.has_value() != proposed) {
    co_return fresh;
  }
  if (proposed) {
    co_return kept;
  }
  // "The second one" must mean what is second now.
  const auto lead_rows = [](const Context& context) {
    return context.screen.empty() ? Strings() : context.screen[0].ids;
  };
  fresh.context.paused = then.paused;
  fresh.context.offered = then.offered;
  if (lead_rows(fresh.context) == lead_rows(then)) {
    offer_to_resume(scene.spec(), fresh);
    fresh.reply.turn = turn.id;
    fresh.reply.pour.said = turn.said;
    fresh.reply.pour.done = true;
    fresh.recorded = true;
  }
  co_return fresh;
}

}  // namespace decant
