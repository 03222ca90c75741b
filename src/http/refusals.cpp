#include "http/refusals.hpp"

#include <fmt/core.h>

#include "base/log.hpp"
#include "http/negotiation.hpp"
#include "http/pages.hpp"

namespace decant {

HttpRefusal no_room() {
  return {503, Error{"too_busy", "we have too many visitors just now; please try again shortly"},
          std::chrono::seconds(5)};
}

HttpRefusal too_often(const Rates::Excess& excess) {
  const std::string message =
      fmt::format("too many requests have come from {}; please try again in {} second{}",
                  excess.of_visitor ? "you" : "your IP address", excess.wait.count(),
                  excess.wait.count() == 1 ? "" : "s");
  return {429, Error{"rate_limited", message}, excess.wait};
}

Task<Response> turn_away(const Exchange& exchange, const HttpRefusal& refusal) {
  Site& site = exchange.site;
  const std::string& code = refusal.error.code;
  site.metrics.count_refusal(code);
  if (site.is_news(code)) {
    log_warning("refused", {{"code", code}, {"client", site.proxies.client_of(exchange.request)}});
  }
  Response response = error_response(refusal.status, refusal.error);
  if (preferred_type(exchange.request, {kJsonType, kHtmlType}) == kHtmlType) {
    co_await apologise_to_anyone(exchange, refusal.error, response);
  }
  response.vary = {"Accept"};
  if (refusal.retry_after.count() > 0) {
    response.headers.emplace_back("Retry-After", std::to_string(refusal.retry_after.count()));
  }
  co_return response;
}

}  // namespace decant
