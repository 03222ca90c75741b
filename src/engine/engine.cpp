#include "engine/engine.hpp"

#include "base/ids.hpp"
#include "db/jobs.hpp"
#include "engine/chips.hpp"
#include "engine/stages.hpp"
#include "engine/trail_export.hpp"
#include "identity/sign_in.hpp"
#include "pour/encoding.hpp"

namespace decant {

namespace {

constexpr int64_t kRailLength = 12;
/// Longer than any service repeats a webhook for.
constexpr std::chrono::days kJobsRemembered{45};

Task<std::optional<Turn>> find_turn(const Scene& scene, std::string id) {
  co_return co_await read<std::optional<Turn>>(scene, [&](Connection& connection) {
    return Trail(connection, scene.identity.visitor.id).find(id);
  });
}

Poured pour_greeting(const Scene& scene) {
  Poured poured = pour_note(scene, Reply::Kind::answer, "What would you like to do?");
  poured.reply.pour.phrase = scene.spec().business.name;
  poured.reply.pour.chips = ways_on(scene);
  return poured;
}

/// What an address shows, apart from any conversation. It is no turn.
Task<Poured> pour_place(Scene scene, Located place) {
  scene.before = {};
  scene.turn.clear();
  scene.progress = nullptr;
  if (!place.shape) {
    co_return pour_greeting(scene);
  }
  Visit visit{place.shape->name, {place.args}};
  Poured poured = co_await visit_shape(scene, std::move(visit));
  if (poured.reply.kind == Reply::Kind::gate) {
    poured.reply.address = poured.reply.place = "/" + place.shape->name;
  }
  co_return poured;
}

Task<Located> find_place(const Scene& scene, std::string target) {
  if (target == "/" || target.starts_with("/?")) {
    const Shape* home = scene.spec().shape(scene.spec().home);
    Located place{home && scene.may_use(*home) ? home : nullptr};
    co_return place;
  }
  co_return co_await read<Located>(
      scene, [&](Connection& connection) { return locate(connection, scene.spec(), target); });
}

/// Learns what the visitor was looking at. At an address, unfinished forms come along from the
/// head.
Task<> recall(Scene& scene, std::string after) {
  const bool at_address = after.starts_with('/');
  const std::string id = at_address || after.empty() ? scene.identity.visitor.head : after;
  if (!id.empty()) {
    const auto turn = co_await read<std::optional<Turn>>(scene, [&](Connection& connection) {
      return Trail(connection, scene.identity.visitor.id).find_context(id);
    });
    if (turn) {
      scene.parent = turn->id;
      scene.before = decode_context(turn->context, scene.spec());
    }
  }
  if (at_address) {
    const std::vector<Draft> paused = pour_note(scene, Reply::Kind::answer, "").context.paused;
    const Located place = co_await find_place(scene, after);
    const Poured shown = co_await pour_place(scene, place);
    scene.before = shown.context;
    scene.before.paused = paused;
  }
}

Task<Intent> interpret(Scene& scene, const Input& input) {
  if (const auto* say = std::get_if<Input::Say>(&input.what)) {
    co_return co_await listen(scene, say->text);
  }
  co_return std::visit(
      []<class What>(const What& what) -> Intent {
        if constexpr (std::same_as<What, Input::Pick>) {
          return Visit{what.shape, {what.args}};
        } else if constexpr (std::same_as<What, Input::Say>) {
          return Doubt{};
        } else {
          return what;
        }
      },
      input.what);
}

Task<Poured> act(Scene& scene, Visit visit) {
  return visit_shape(scene, std::move(visit));
}

Task<Poured> act(Scene& scene, Input::Confirm pressed) {
  return confirm(scene, std::move(pressed));
}

Task<Poured> act(Scene& scene, Doubt doubt) {
  co_return pour_ask(scene, std::move(doubt));
}

Task<Poured> act(Scene& scene, Input::Cancel /*cancel*/) {
  co_return pour_cancel(scene);
}

Task<Poured> act(Scene& scene, Input::Rewind rewind) {
  const auto turn = co_await find_turn(scene, rewind.turn);
  if (!turn) {
    throw StoreFailure{{"unknown_turn", "there is no such turn in your conversation"}};
  }
  Poured poured = co_await pour_again(scene, *turn);
  if (poured.recorded) {
    co_await writing(scene, [&](Transaction& transaction) {
      return Trail(transaction, scene.identity.visitor.id).move_head(turn->id);
    });
  }
  co_return poured;
}

Task<> record(const Scene& scene, Poured& poured) {
  if (poured.recorded) {
    co_return;
  }
  std::erase(poured.revoked, "");
  offer_to_resume(scene.spec(), poured);
  seal(scene, poured.reply);
  co_await writing(scene, [&](Transaction& tx) { return append_turn(tx, scene, poured); });
}

/// Whether a list was asked for a page past its last.
bool past_the_end(const Reply& reply) {
  const auto* list =
      reply.pour.parts.empty() ? nullptr : std::get_if<List>(&reply.pour.parts[0].body);
  return list && list->page > list->pages;
}

Task<std::vector<Reply>> waiting_for(const Scene& scene) {
  std::vector<Reply> replies;
  if (!scene.newcomer) {
    const auto turns = co_await read<std::vector<Turn>>(scene, [&](Connection& connection) {
      return Trail(connection, scene.identity.visitor.id).waiting();
    });
    for (const Turn& turn : turns) {
      replies.push_back(decode_reply(turn.reply));
    }
  }
  co_return replies;
}

Served served_by(const Scene& scene, Reply reply, std::vector<Reply> notifications = {}) {
  return {.reply = std::move(reply),
          .cookie = scene.cookie,
          .identity = scene.identity,
          .notifications = std::move(notifications)};
}

}  // namespace

Task<Result<Served>> Engine::turn(Snapshot snapshot, Caller caller, Input input,
                                  Progress progress) try {
  const auto place_in_line = co_await line_.enter(caller.cookie);
  Scene scene{services_, std::move(snapshot), std::move(caller.cookie), std::move(progress)};
  scene.client = std::move(caller.client);
  scene.turn = random_id("t_");

  co_await recognise(scene);
  co_await recall(scene, input.after);
  const Intent intent = co_await interpret(scene, input);
  Task<Poured> acting = std::visit([&](const auto& what) { return act(scene, what); }, intent);
  Poured poured = co_await std::move(acting);
  co_await record(scene, poured);
  co_return served_by(scene, std::move(poured.reply));
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Task<Result<Served>> Engine::look(Snapshot snapshot, std::string cookie, std::string target) try {
  const bool at_root = target == "/" || target.starts_with("/?");
  const std::string key = at_root ? cookie : "";
  const auto place_in_line = co_await line_.enter(key);
  Scene scene{services_, std::move(snapshot), std::move(cookie)};
  scene.turn = random_id("t_");
  co_await recognise(scene);
  if (scene.newcomer) {
    scene.cookie.clear();
  }

  const std::vector<Reply> notifications = co_await waiting_for(scene);
  if (at_root) {
    if (const auto head = co_await find_turn(scene, scene.identity.visitor.head)) {
      Poured poured = co_await pour_again(scene, *head);
      co_await record(scene, poured);
      co_return served_by(scene, std::move(poured.reply), notifications);
    }
  }
  const Located place = co_await find_place(scene, target);
  Poured poured = co_await pour_place(scene, place);
  seal(scene, poured.reply);
  Served served = served_by(scene, std::move(poured.reply), notifications);
  served.moved_to = place.moved_to;
  if (!place.moved_to.empty()) {
    served.found = Served::Found::moved;
  } else if ((!place.shape && !at_root) || past_the_end(served.reply)) {
    served.found = Served::Found::nothing;
  }
  co_return served;
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Task<Result<Served>> Engine::whereabouts(Snapshot snapshot, std::string cookie,
                                         std::string turn) try {
  Scene scene{services_, std::move(snapshot), std::move(cookie)};
  co_await recognise(scene);
  Served served{.cookie = scene.newcomer ? "" : scene.cookie, .identity = scene.identity};
  const Visitor& visitor = scene.identity.visitor;
  served.trail = co_await read<std::vector<Turn>>(scene, [&](Connection& connection) {
    return Trail(connection, visitor.id).path_to(turn.empty() ? visitor.head : turn, kRailLength);
  });
  served.notifications = co_await waiting_for(scene);
  co_return served;
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Task<Result<Value>> Engine::export_trail(Snapshot snapshot, std::string cookie) try {
  Scene scene{services_, std::move(snapshot), std::move(cookie)};
  co_await recognise(scene);
  co_return co_await read<Value>(scene, [&](Connection& connection) {
    return describe_trail(connection, scene.identity.visitor);
  });
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Task<Result<Sitemap>> Engine::sitemap(Snapshot snapshot, int64_t offset, int64_t most) try {
  const Scene scene{services_, std::move(snapshot)};
  co_return co_await read<Sitemap>(scene, [&](Connection& connection) {
    return list_addresses(connection, scene.spec(), offset, most);
  });
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Result<> expire_the_old(Store& store, const Spec& spec, Instant now) {
  return store.write([&](Transaction& transaction) -> Result<> {
    TRY(expire_trails(transaction, now - spec.settings.keep_trails));
    TRY(expire_guest_records(transaction, now));
    TRY(Jobs(transaction).forget_ended(now - kJobsRemembered));
    return Visitors(transaction).expire_cookies(now);
  });
}

}  // namespace decant
