#include "turn/state.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/this_coro.hpp>

#include "db/change_log.hpp"

namespace decant {

TurnState::TurnState(const Services& lasting, Edition version, Caller sender)
    : services(lasting),
      edition(std::move(version)),
      caller(std::move(sender)),
      dialogue{*edition.spec},
      fetches(edition.spec, services.http) {}

Run TurnState::base_run() const {
  return {.spec = edition.spec,
          .catalogue = edition.catalogue,
          .calls = edition.calls,
          .outside = fetches.arrived(),
          .url = services.url(),
          .client = caller.client,
          .capped = services.capped,
          .quoter = edition.quoter,
          .interpreter = edition.interpreter};
}

Task<> on_snapshot(TurnState& turn, std::function<Result<>(Pass&)> work) {
  const auto strand = co_await boost::asio::this_coro::executor;
  Store& store = turn.services.store;
  Strings wanted;
  Result<> result;
  Run base;
  const std::function<void()> job = [&] {
    const ReadSet read{store.change_log().revision()};
    result = store.read([&](Connection& reader) {
      SnapshotConnection snapshot(reader);
      Pass pass{turn.dialogue, snapshot, std::move(base), turn.edition.cache.get(), read};
      if (turn.progress) {
        pass.progress = [&](const Answers& so_far) {
          Reply reply = present(turn.dialogue, so_far).reply;
          reply.pour.said = turn.dialogue.said;
          boost::asio::post(strand, [tell = turn.progress, reply = std::move(reply),
                                     cookie = turn.caller.cookie] { tell(reply, cookie); });
        };
      }
      Result<> done = work(pass);
      wanted = std::move(pass.wanted);
      return done;
    });
  };
  for (;;) {
    base = turn.base_run();
    co_await turn.services.workers.run(job);
    if (!result) {
      throw StoreFailure{result.error()};
    }
    if (wanted.empty()) {
      co_return;
    }
    co_await turn.fetches.await_any(wanted);
  }
}

Task<Answers> answers_of(TurnState& turn, std::function<Result<Answers>(Pass&)> work) {
  Answers answers;
  const std::function<Result<>(Pass&)> keep = [&](Pass& pass) -> Result<> {
    Result<Answers> made = work(pass);
    if (!made) {
      return made.error();
    }
    answers = *std::move(made);
    if (pass.progress && !pass.wanted.empty() && std::holds_alternative<Answered>(answers)) {
      pass.progress(answers);
    }
    return {};
  };
  co_await on_snapshot(turn, keep);
  co_return answers;
}

Task<> on_writer(TurnState& turn, Store::Write work) {
  const Store::Write whole = [&](Transaction& transaction) -> Result<> {
    const Identity& identity = turn.dialogue.identity;
    const Result<> started = turn.newcomer ? start_guest(transaction, identity.visitor.id,
                                                         turn.caller.cookie, identity.now)
                                           : Result<>();
    return started ? work(transaction) : started;
  };
  const Result<> result = co_await commit(turn.services.store, whole);
  if (!result) {
    throw StoreFailure{result.error()};
  }
  turn.newcomer = false;
}

void show_progress(const TurnState& turn, Reply reply) {
  if (turn.progress) {
    reply.pour.said = turn.dialogue.said;
    reply.pour.done = false;
    turn.progress(reply, turn.caller.cookie);
  }
}

}  // namespace decant
