// A visitor's notifications, as server-sent events.
#include <fmt/core.h>

#include <atomic>

#include "base/json.hpp"
#include "base/text.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "pour/encoding.hpp"

namespace decant {

namespace {

/// Well inside the minute after which nginx gives up on a quiet upstream. Writing is also how a
/// client that has gone without a word is noticed.
constexpr Millis kHeartbeat = std::chrono::seconds(20);

std::string notification_event(const Value& reply) {
  return fmt::format("event: notification\ndata: {}\n\n", to_json(reply));
}

struct EventStream {
  explicit EventStream(Site& served) : site(served), seat(served.audience) { ++site.event_streams; }
  ~EventStream() { --site.event_streams; }

  Task<std::string> next() {
    if (ended) {
      co_return "";
    }
    const Deadline beat(kHeartbeat);
    const std::optional<Change> change = co_await seat.next(beat);
    if (!change) {
      co_return ended || site.audience.dismissed() ? "" : ":\n\n";
    }
    if (change->kind == Change::Kind::gap) {
      // The browser comes back, and is told what waits.
      co_return "";
    }
    if (change->kind == Change::Kind::signed_out) {
      ended = true;
      co_return "event: signed_out\ndata: {}\n\n";
    }
    const Value reply = co_await stored_reply(*change);
    co_return reply.is_null() || has(sent_first, change->id) ? ":\n\n" : notification_event(reply);
  }

  Task<Value> stored_reply(const Change& change) const {
    const Services& services = site.application.services();
    Value reply;
    const std::function<void()> find = [&] {
      const Result<> read = services.store.read([&](Connection& connection) -> Result<> {
        if (const auto turn = TRY(Trail(connection, change.subject).find(change.id))) {
          reply = turn->reply;
        }
        return {};
      });
      if (!read) {
        logged(read.error());
      }
    };
    co_await services.workers.run(find);
    co_return reply;
  }

  Site& site;
  Audience::Seat seat;
  Strings sent_first;
  std::shared_ptr<void> place;
  std::atomic<bool> ended = false;
};

}  // namespace

Task<Response> get_events(const Exchange& exchange) {
  const auto stream = std::make_shared<EventStream>(exchange.site);
  const auto end = [weak = std::weak_ptr(stream)] {
    if (const auto open = weak.lock()) {
      open->ended = true;
      open->seat.give_up();
    }
  };
  stream->place = exchange.site.streams.take(exchange.caller().client, end);
  if (!stream->place) {
    const HttpRefusal refusal = no_room();
    co_return co_await turn_away(exchange, refusal);
  }
  const std::string head;
  Result<Served> visitor =
      co_await exchange.engine().whereabouts(exchange.edition, exchange.cookie, head);
  if (visitor && !visitor->cookie.empty()) {
    stream->seat.follow(cookie_hash(exchange.cookie));
    stream->seat.follow(visitor->identity.visitor.id);
    // Asked again from the seat, so that nothing falls between what waits and what comes.
    visitor = co_await exchange.engine().whereabouts(exchange.edition, exchange.cookie, head);
  }
  if (!visitor) {
    co_return co_await fail(exchange, visitor.error());
  }
  if (visitor->cookie.empty()) {
    // This status tells an EventSource not to try again.
    co_return Response{.status = 204};
  }
  Response response{.type = "text/event-stream", .body = "retry: 5000\n\n"};
  for (const Reply& waiting : visitor->notifications) {
    response.body += notification_event(encode(waiting));
    stream->sent_first.push_back(waiting.turn);
  }
  response.more = [stream] { return stream->next(); };
  response.on_hang_up = end;
  co_return response;
}

}  // namespace decant
