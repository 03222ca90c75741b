// A visitor's notifications, as server-sent events.
#include <fmt/core.h>

#include "base/json.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"

namespace decant {

namespace {

/// Well inside the minute after which nginx gives up on a quiet upstream. Writing is also how a
/// client that has gone is noticed.
constexpr Millis kHeartbeat = std::chrono::seconds(20);

struct EventStream {
  explicit EventStream(Site& served) : site(served), seat(served.audience) {}

  Task<std::string> next() {
    if (ended) {
      co_return "";
    }
    const Deadline beat(kHeartbeat);
    const std::optional<Change> change = co_await seat.next(beat);
    if (!change) {
      co_return site.audience.dismissed() ? "" : ":\n\n";
    }
    if (change->kind == Change::Kind::signed_out) {
      ended = true;
      co_return "event: signed_out\ndata: {}\n\n";
    }
    const Value reply = co_await stored_reply(*change);
    co_return reply.is_null() ? ":\n\n"
                              : fmt::format("event: notification\ndata: {}\n\n", to_json(reply));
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
  bool ended = false;
};

}  // namespace

Task<Response> get_events(const Exchange& exchange) {
  // Seated first, so that signing out in the meantime is not missed.
  const auto stream = std::make_shared<EventStream>(exchange.site);
  stream->seat.follow(cookie_hash(exchange.cookie));
  Task<Result<Served>> asking = exchange.engine().whereabouts(exchange.snapshot, exchange.cookie);
  const Result<Served> visitor = co_await std::move(asking);
  if (!visitor) {
    co_return co_await fail(exchange, visitor.error());
  }
  if (visitor->cookie.empty()) {
    // This status tells an EventSource not to try again.
    co_return Response{.status = 204};
  }
  stream->seat.follow(visitor->identity.visitor.id);
  Response response{.type = "text/event-stream", .body = "retry: 5000\n\n"};
  response.more = [stream] { return stream->next(); };
  co_return response;
}

}  // namespace decant
