// `POST /-/hooks/<verb>`: a signed delivery from another service.
#include "base/json.hpp"
#include "base/text.hpp"
#include "commit/commit.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "jobs/webhook.hpp"

namespace decant {

Task<Response> post_hook(const Exchange& exchange) {
  const Request& request = exchange.request;
  const Services& services = exchange.site.application.services();
  const Shape* verb = exchange.spec().shape(request.path().substr(request.path().rfind('/') + 1));
  const Reaction* reaction = webhook_of(verb);
  if (!reaction) {
    co_return error_response(404, not_found());
  }
  const Instant now = services.clock();
  const Result<> signed_well = check_signature(
      reaction->webhook, request.header(lower(reaction->webhook.header)), request.body, now);
  if (!signed_well) {
    co_return error_response(signed_well.error().code == "bad_signature" ? 401 : 503,
                             signed_well.error());
  }
  const Result<Value> event = parse_json(request.body);
  if (!event) {
    co_return error_response(400, event.error());
  }

  Delivery delivery = Delivery::ignored;
  const Store::Write take = [&](Transaction& transaction) -> Result<> {
    const Result<Delivery> taken = take_delivery(transaction, exchange.spec(), *verb, *event, now);
    delivery = taken ? *taken : delivery;
    return taken ? Result<>() : taken.error();
  };
  const Result<> kept = co_await commit(services.store, take);
  if (!kept) {
    co_return kept.error().code == "bad_delivery" ? error_response(400, kept.error())
                                                  : error_response(500, logged(kept.error()));
  }
  constexpr std::array kNames{"accepted", "repeated", "ignored"};
  co_return json_response(Record{{"delivery", kNames.at(static_cast<size_t>(delivery))}});
}

}  // namespace decant
