// The routes for the operator's tools: health and metrics.
#include "base/ids.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "db/health.hpp"
#include "encoder/queue.hpp"
#include "http/routes.hpp"

namespace decant {

namespace {

constexpr Millis kHealthPatience = std::chrono::seconds(2);
/// Health is charged to nobody, so a flood of requests must not become a flood of writes.
constexpr Millis kHealthyFor{100};

/// Goes the way of every turn, through the writer and its lock to the disk, but changes nothing.
Task<Result<>> probe(Site& site) {
  Store& store = site.application.services().store;
  const bool writes = site.next_trial_write.load().passed();
  if (writes) {
    site.next_trial_write = Deadline(kHealthyFor);
  }
  const auto outcome = std::make_shared<Result<>>();
  const std::function<void(Resume)> start = [&](const Resume& resume) {
    const auto look = [writes](Transaction& transaction) -> Result<> {
      TRY(transaction.query("SELECT 1 FROM visitors WHERE id = ''"));
      return writes ? trial_write(transaction) : Result<>();
    };
    store.write(look, [outcome, resume](Result<> result) {
      *outcome = std::move(result);
      resume();
    });
  };
  const Deadline deadline(kHealthPatience);
  const bool in_time = co_await until_resumed(start, deadline);
  const Result<> late = Error{"late", "the database did not answer in time"};
  if (writes) {
    site.trial_write_failed = !in_time || !*outcome;
  }
  const Result<> failed = Error{"store", "the last trial write failed"};
  if (in_time && *outcome && site.trial_write_failed) {
    co_return failed;
  }
  co_return in_time ? *outcome : late;
}

bool may_see_metrics(const ServerOptions& options, std::string_view authorization) {
  if (options.metrics_token.empty()) {
    return options.dev;
  }
  constexpr std::string_view kScheme = "bearer ";
  return lower(authorization.substr(0, kScheme.size())) == kScheme &&
         same_secret(authorization.substr(kScheme.size()), options.metrics_token);
}

}  // namespace

Task<Response> get_health(const Exchange& exchange) {
  const Result<> answered = co_await probe(exchange.site);
  if (!answered) {
    log_error("unhealthy", {{"reason", answered.error().message}});
    co_return error_response(503, {"unavailable", "the database cannot be written"});
  }
  co_return json_response(Record{{"status", "ok"}});
}

Task<Response> get_metrics(const Exchange& exchange) {
  Site& site = exchange.site;
  if (!may_see_metrics(site.options, exchange.request.header("authorization"))) {
    Response response = error_response(
        401, {"unauthorized", "send the server's DECANT_METRICS_TOKEN as a bearer token"});
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
    co_return response;
  }
  const Metrics::Load load{site.event_streams, site.application.services().encoders.waiting()};
  co_return Response{.type = "text/plain; version=0.0.4", .body = site.metrics.text(load)};
}

}  // namespace decant
