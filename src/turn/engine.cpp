#include "turn/engine.hpp"

#include "base/ids.hpp"
#include "base/text.hpp"
#include "db/jobs.hpp"
#include "identity/sign_in.hpp"
#include "pour/encoding.hpp"
#include "rows/change_record.hpp"
#include "rows/files.hpp"
#include "rows/rows.hpp"
#include "trail/readers.hpp"
#include "turn/pipeline.hpp"
#include "turn/places.hpp"
#include "turn/recall.hpp"
#include "turn/uploads.hpp"

namespace decant {

namespace {

constexpr int64_t kRailLength = 12;
/// Longer than any service repeats a webhook for.
constexpr std::chrono::days kJobsRemembered{45};

/// Who the visitor is, with the turns that led to `id`, or else to their head.
Result<> read_whereabouts(TurnState& turn, Connection& connection, const std::string& id,
                          Served& served) {
  TRY(recognise(turn, connection));
  served.identity = turn.dialogue.identity;
  if (turn.newcomer) {
    served.identity.visitor.id.clear();
    return {};
  }
  for (const Area& area : turn.dialogue.spec.areas) {
    if (const Strings path = split(area.counts, '.'); !area.counts.empty()) {
      Rows rows(connection, turn.dialogue.spec, *turn.dialogue.spec.entity(path[0]),
                served.identity.viewer());
      served.identity.counts.set(area.name, TRY(rows.sum(path[1])));
    }
  }
  const Visitor& visitor = served.identity.visitor;
  Trail trail(connection, visitor.id);
  served.cookie = turn.caller.cookie;
  served.trail = TRY(trail.path_to(id.empty() ? visitor.head : id, kRailLength));
  served.notifications.clear();
  for (const Turn& waiting : TRY(trail.waiting())) {
    served.notifications.push_back(decode_reply(waiting.reply));
  }
  return {};
}

}  // namespace

Task<Result<Served>> Engine::turn(Edition edition, Caller caller, Input input,
                                  Progress progress) try {
  const auto place_in_order = co_await order_.enter(caller.cookie);
  TurnState turn(services_, std::move(edition), std::move(caller));
  turn.dialogue.turn = random_id("t_");
  turn.progress = std::move(progress);
  if (!input.uploads.empty()) {
    co_await receive_uploads(turn, input);
  }
  std::optional<Reply> reply;
  if (const auto* rewind = std::get_if<Input::Rewind>(&input.what); !rewind) {
    reply = co_await take_turn(turn, input);
  } else if (!rewind->turn.empty()) {
    reply = co_await return_to(turn, rewind->turn);
  }
  if (!reply) {
    throw StoreFailure{{"unknown_turn", "there is no such turn in your conversation"}};
  }
  Served served{.reply = *std::move(reply),
                .cookie = turn.caller.cookie,
                .identity = turn.dialogue.identity,
                .stored = turn.stored};
  co_return served;
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Task<Result<Served>> Engine::look(Edition edition, std::string cookie, std::string target) try {
  const std::string key = is_root(target) ? cookie : "";
  const auto place_in_order = co_await order_.enter(key);
  TurnState turn(services_, std::move(edition), {std::move(cookie)});
  std::optional<Reply> resumed;
  if (!key.empty()) {
    const std::string head;
    turn.dialogue.turn = random_id("t_");
    resumed = co_await return_to(turn, head);
  }
  Served served;
  const std::function<Result<>(Pass&)> work = [&](Pass& pass) {
    const Result<> read =
        read_whereabouts(turn, pass.connection, resumed ? resumed->turn : "", served);
    return read && !resumed ? read_place(pass, target, served) : read;
  };
  co_await on_snapshot(turn, work);
  if (resumed) {
    served.reply = *std::move(resumed);
  }
  co_return served;
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Task<Result<Served>> Engine::whereabouts(Edition edition, std::string cookie,
                                         std::string turn) try {
  TurnState state(services_, std::move(edition), {std::move(cookie)});
  Served served;
  const std::function<Result<>(Pass&)> work = [&](Pass& pass) {
    return read_whereabouts(state, pass.connection, turn, served);
  };
  co_await on_snapshot(state, work);
  co_return served;
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Task<Result<std::string>> Engine::export_trail(Edition edition, std::string cookie,
                                               TrailExport& progress) try {
  TurnState turn(services_, std::move(edition), {std::move(cookie)});
  Result<std::string> piece = "";
  const std::function<Result<>(Pass&)> work = [&](Pass& pass) {
    const Result<> known = recognise(turn, pass.connection);
    piece = known ? progress.next(pass.connection, turn.dialogue.identity.visitor) : known.error();
    return Result<>();
  };
  co_await on_snapshot(turn, work);
  co_return piece;
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Task<Result<>> Engine::read_as(Edition edition, std::string cookie,
                               std::function<Result<>(Pass&)> work) try {
  TurnState turn(services_, std::move(edition), {std::move(cookie)});
  const std::function<Result<>(Pass&)> as_visitor = [&](Pass& pass) {
    const Result<> known = recognise(turn, pass.connection);
    return known ? work(pass) : known;
  };
  co_await on_snapshot(turn, as_visitor);
  co_return Result<>();
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Task<Result<Sitemap>> Engine::sitemap(Edition edition, int64_t offset, int64_t most) try {
  TurnState turn(services_, std::move(edition), {});
  Result<Sitemap> sitemap = Sitemap();
  const std::function<Result<>(Pass&)> work = [&](Pass& pass) {
    sitemap = list_addresses(pass.connection, turn.dialogue.spec, offset, most);
    return Result<>();
  };
  co_await on_snapshot(turn, work);
  co_return sitemap;
} catch (const StoreFailure& failure) {
  co_return failure.error;
}

Result<> expire_the_old(Store& store, const Spec& spec, Instant now) {
  TRY(expire_files(store, now));
  return store.write([&](Transaction& transaction) -> Result<> {
    TRY(expire_trails(transaction, now - spec.settings.keep_trails));
    TRY(expire_guest_records(transaction, now));
    TRY(expire_changes(transaction, now - spec.settings.keep_changes));
    TRY(expire_readers(transaction, now - spec.settings.keep_changes));
    TRY(Jobs(transaction).forget_ended(now - kJobsRemembered));
    return Visitors(transaction).expire_cookies(now);
  });
}

}  // namespace decant
