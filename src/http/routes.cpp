#include "http/routes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/log.hpp"
#include "base/text.hpp"
#include "http/languages.hpp"
#include "http/negotiation.hpp"
#include "http/pages.hpp"
#include "http/panel.hpp"
#include "net/url.hpp"

namespace decant {

namespace {

/// Pictures may come from any https host, since an imported catalogue often keeps them elsewhere.
constexpr std::string_view kPagePolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' https: data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors ";
constexpr std::string_view kPicturePolicy =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

Task<Response> get_nothing(const Exchange& exchange) {
  return refuse(exchange, 404, not_found());
}

/// Whose rate a request counts against. A page's files are not the visitor's doing, and a monitor
/// must get through when it shares its address with a flood.
enum class Payer { nobody, address, both };

struct Route {
  std::string_view method;  ///< GET answers HEAD too.
  std::string_view path;    ///< A final `*` stands for anything.
  Task<Response> (*handler)(const Exchange&);
  Payer payer = Payer::both;

  bool matches(std::string_view asked) const {
    return path.ends_with('*') ? asked.starts_with(path.substr(0, path.size() - 1)) : asked == path;
  }
};

// clang-format off
constexpr auto kRoutes = std::to_array<Route>({
    {"POST", "/-/utter",     post_utter},
    {"POST", "/-/stream",    post_stream},
    {"POST", "/-/hooks/*",   post_hook},
    {"POST", "/-/mcp",       post_mcp},
    {"POST", "/-/mcp/*",     post_mcp},
    {"POST", "/-/approve/*", post_approval},
    {"GET",  "/-/approve/*", get_approval},
    {"POST", "/-/clients",   post_clients},
    {"GET",  "/-/clients",   get_clients},
    {"GET",  "/-/embed.js",  get_embed_script, Payer::address},
    {"GET",  "/-/trail",     get_trail},
    {"GET",  "/-/events",    get_events},
    {"GET",  "/-/health",    get_health,  Payer::nobody},
    {"GET",  "/-/metrics",   get_metrics, Payer::nobody},
    {"GET",  "/-/assets/*",  get_asset,   Payer::address},
    {"GET",  "/-/colour/*",  get_colour,  Payer::address},
    {"GET",  "/-/files/*",   get_upload,  Payer::address},
    {"GET",  "/-/download/*", get_download},
    {"GET",  "/-/language/*", get_language},
    {"GET",  "/-/*",         get_nothing},
    {"GET",  "/static/*",    get_static,  Payer::address},
    {"GET",  "/robots.txt",  get_robots},
    {"GET",  "/sitemap.xml", get_sitemap},
    {"GET",  "/sitemap.*",   get_sitemap},
    {"GET",  "*",            get_address},
});
// clang-format on

/// Of two routes with one path, the one for this method.
const Route& route_for(const Request& request) {
  const auto first =
      std::ranges::find_if(kRoutes, [&](const Route& r) { return r.matches(request.path()); });
  const auto twin = std::next(first);
  return twin != kRoutes.end() && twin->path == first->path && request.method != first->method
             ? *twin
             : *first;
}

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

std::optional<HttpRefusal> charge(const Route& route, const Exchange& exchange) {
  Site& site = exchange.site;
  if (route.payer == Payer::nobody || site.options.rate_limit == 0) {
    return std::nullopt;
  }
  const std::string_view cookie = route.handler == post_mcp    ? mcp_credential(exchange.request)
                                  : route.payer == Payer::both ? exchange.cookie
                                                               : std::string_view();
  const std::string client = site.proxies.client_of(exchange.request);
  const Deadline::Point now = Deadline::Point::clock::now();
  auto excess = site.rates.admit(client, cookie, now);
  // What a webhook stores is signed for, and a GET stores nothing.
  if (!excess && route.method == "POST" && route.handler != post_hook) {
    excess = site.rates.check_storage(client, now);
  }
  return excess ? std::optional(too_often(*excess)) : std::nullopt;
}

Pacer::Entrant entrant_for(const Route& route, const Site& site, const Request& request) {
  const bool is_monitor = route.payer == Payer::nobody;
  return {site.proxies.client_of(request) + (is_monitor ? " monitor" : ""), request.body.size(),
          !is_monitor};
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

/// Never the query, a header or the body, nor a path that is secret or may be made up.
void log_request(const Route& route, const Exchange& exchange, int status, double ms) {
  const Request& request = exchange.request;
  log_info("request",
           {{"method", shorten(request.method, 10)},
            {"path", status < 400 && route.path != "/-/approve/*" ? shorten(request.path(), 200)
                                                                  : std::string(route.path)},
            {"status", status},
            {"ms", std::round(ms * 10) / 10},
            {"client", exchange.site.proxies.client_of(request)}});
}

Task<Response> answer(Site& site, const Request& request, const HttpRefusal* given) {
  const Stopwatch watch;
  const Route& route = route_for(request);
  std::shared_ptr<void> running;
  const bool paced = site.options.rate_limit > 0 && !(given && given->retry_after.count() > 0);
  if (paced) {
    Task<std::shared_ptr<void>> entering = site.pacer.enter(entrant_for(route, site, request));
    running = co_await std::move(entering);
  }
  const Edition edition = site.application.edition();
  const Spoken spoken = spoken_to(request, *edition.spec);
  const Exchange exchange{site, request, edition.in(spoken.language), visitors_cookie(request),
                          spoken.root};
  const std::optional<HttpRefusal> refusal = given ? *given
                                             : paced && !running
                                                 ? too_often({.wait = std::chrono::seconds(5)})
                                                 : charge(route, exchange);
  Response response;
  try {
    Task<Response> answering = refusal ? turn_away(exchange, *refusal) : follow(route, exchange);
    response = co_await std::move(answering);
  } catch (const std::exception& exception) {
    response = error_response(500, logged({"exception", exception.what()}));
  }
  const bool is_picture = response.type.starts_with("image/");
  response.headers.emplace_back(
      "Content-Security-Policy",
      is_picture ? std::string(kPicturePolicy)
                 : std::string(kPagePolicy) + frame_ancestors(request, *edition.spec));
  response.headers.emplace_back("Referrer-Policy", "strict-origin-when-cross-origin");
  if (!spoken.language.empty() &&
      (response.type == kHtmlType || response.type == kJsonType || response.status == 301)) {
    response.headers.emplace_back("Content-Language", spoken.language);
    response.vary.emplace_back("Accept-Language");
  }
  finish_response(request, response);
  if (response.more && !response.on_hang_up && !response.length) {
    // The rest of the body is work too.
    response.more = [more = std::move(response.more), running] { return more(); };
  }
  site.metrics.count_request(route.path, response.status, watch.ms());
  if (site.options.log_requests) {
    log_request(route, exchange, response.status, watch.ms());
  }
  co_return response;
}

}  // namespace

Task<Response> respond(Site& site, const Request& request) {
  return answer(site, request, nullptr);
}

Task<Response> respond(Site& site, const Request& request, const HttpRefusal& refusal) {
  return answer(site, request, &refusal);
}

}  // namespace decant
