#include "http/routes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/ids.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "http/negotiation.hpp"
#include "http/pages.hpp"
#include "net/url.hpp"

namespace decant {

namespace {

/// Pictures may come from any https host, since an imported catalogue often keeps them elsewhere.
constexpr std::string_view kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' https: data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'";
constexpr std::string_view kPicturePolicy =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

Task<Response> get_health(const Exchange& exchange) {
  const Services& services = exchange.site.application.services();
  Result<> read;
  const std::function<void()> probe = [&] {
    read = services.store.read([](Connection& connection) -> Result<> {
      TRY(connection.query("SELECT 1"));
      return {};
    });
  };
  co_await services.workers.run(probe);
  if (!read) {
    log_error("unhealthy", {{"reason", read.error().message}});
    co_return error_response(503, {"unavailable", "the database does not answer"});
  }
  co_return json_response(Record{{"status", "ok"}});
}

bool may_see_metrics(const ServerOptions& options, std::string_view authorization) {
  if (options.metrics_token.empty()) {
    return options.dev;
  }
  constexpr std::string_view kScheme = "bearer ";
  return lower(authorization.substr(0, kScheme.size())) == kScheme &&
         same_secret(authorization.substr(kScheme.size()), options.metrics_token);
}

Task<Response> get_metrics(const Exchange& exchange) {
  if (!may_see_metrics(exchange.site.options, exchange.request.header("authorization"))) {
    Response response = error_response(
        401, {"unauthorized", "send the server's DECANT_METRICS_TOKEN as a bearer token"});
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
    co_return response;
  }
  co_return Response{.type = "text/plain; version=0.0.4", .body = exchange.site.metrics.text()};
}

Task<Response> get_nothing(const Exchange& exchange) {
  return refuse(exchange, 404, not_found());
}

struct Route {
  std::string_view method;  ///< GET answers HEAD too.
  std::string_view path;    ///< A final `*` stands for anything.
  Task<Response> (*handler)(const Exchange&);

  bool matches(std::string_view asked) const {
    return path.ends_with('*') ? asked.starts_with(path.substr(0, path.size() - 1)) : asked == path;
  }
};

// clang-format off
constexpr auto kRoutes = std::to_array<Route>({
    {"POST", "/-/utter",     post_utter},
    {"POST", "/-/stream",    post_stream},
    {"POST", "/-/hooks/*",   post_hook},
    {"GET",  "/-/trail",     get_trail},
    {"GET",  "/-/events",    get_events},
    {"GET",  "/-/health",    get_health},
    {"GET",  "/-/metrics",   get_metrics},
    {"GET",  "/-/assets/*",  get_asset},
    {"GET",  "/-/*",         get_nothing},
    {"GET",  "/static/*",    get_static},
    {"GET",  "/robots.txt",  get_robots},
    {"GET",  "/sitemap.xml", get_sitemap},
    {"GET",  "/sitemap.*",   get_sitemap},
    {"GET",  "*",            get_address},
});
// clang-format on

/// With a public URL only that origin will do. Without one, so will whatever name the browser used
/// to reach this server, such as localhost.
bool from_this_site(const Exchange& exchange) {
  const std::string sender(exchange.request.header("origin"));
  if (sender.empty()) {
    return true;
  }
  const Result<UrlOrigin> theirs = origin_of(sender);
  const auto is = [&](const std::string& url) {
    const Result<UrlOrigin> ours = origin_of(url);
    return theirs && ours && *theirs == *ours;
  };
  return is(exchange.site.origin) ||
         (exchange.site.options.public_url.empty() &&
          is(fmt::format("http://{}", exchange.request.header("host"))));
}

Task<Response> follow(const Route& route, const Exchange& exchange) {
  const std::string& method = exchange.request.method;
  if (route.method != (method == "HEAD" ? "GET" : method) && route.handler != get_nothing) {
    const std::string allowed(route.method == "GET" ? "GET, HEAD" : route.method);
    const Error error{"method_not_allowed", "this path takes only " + allowed};
    Response response = co_await refuse(exchange, 405, error);
    response.headers.emplace_back("Allow", allowed);
    co_return response;
  }
  if (method == "POST" && !from_this_site(exchange)) {
    const Error error{"foreign_origin",
                      "this request comes from another site; if it does not, the server needs "
                      "--public-url set to the address that visitors use"};
    co_return co_await refuse(exchange, 403, error);
  }
  co_return co_await route.handler(exchange);
}

}  // namespace

Task<Response> respond(Site& site, const Request& request) {
  const Stopwatch watch;
  const Route& route =
      *std::ranges::find_if(kRoutes, [&](const Route& r) { return r.matches(request.path()); });
  const Exchange exchange{site, request, site.application.snapshot(), request.cookie(kCookieName)};
  Response response;
  try {
    response = co_await follow(route, exchange);
  } catch (const std::exception& exception) {
    response = error_response(500, logged({"exception", exception.what()}));
  }
  const bool is_picture = response.type.starts_with("image/");
  response.headers.emplace_back("Content-Security-Policy",
                                is_picture ? kPicturePolicy : kPagePolicy);
  response.headers.emplace_back("Referrer-Policy", "strict-origin-when-cross-origin");
  finish_response(request, response);
  site.metrics.count_request(route.path, response.status, watch.ms());
  co_return response;
}

}  // namespace decant
