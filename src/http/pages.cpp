#include "http/pages.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "db/cache.hpp"
#include "http/languages.hpp"
#include "http/negotiation.hpp"
#include "http/routes.hpp"
#include "pour/encoding.hpp"
#include "present/address_query.hpp"
#include "present/chips.hpp"

namespace decant {

namespace {

std::string worded(const Spec& spec, const Error& error) {
  const std::string* own = spec.business.locale.translations().message("error." + error.code);
  return own ? *own : capitalise(error.message) + ".";
}

Reply apology(const Spec& spec, int status, const Error& error) {
  Reply reply{.kind = Reply::Kind::ask};
  reply.pour.phrase =
      status == 404 ? spec.message("page.absent_heading") : spec.message("page.error_heading");
  reply.pour.parts.push_back(
      {.id = "note", .body = Note{worded(spec, error)}, .verify = {.reason = error.code}});
  reply.pour.chips.push_back(
      {.label = spec.message("page.back", {{"business", spec.business.name}}), .href = "/"});
  reply.pour.done = true;
  return reply;
}

std::string timeless_fingerprint(Reply reply) {
  for (Part& part : reply.pour.parts) {
    part.verify.ms = 0;
  }
  return sha256(to_json(encode(reply)));
}

/// Empty for what only this visitor would see there.
std::string canonical_path(const Request& request, const Reply& reply) {
  if (!reply.turn.empty() || reply.kind == Reply::Kind::gate) {
    return {};
  }
  if (request.path() == "/") {
    return "/";
  }
  // A narrowed list is one of very many. A row's page is the same page, whatever is chosen on it.
  const QueryPairs pairs = pairs_in(reply.place);
  if (std::ranges::all_of(pairs, [](const auto& pair) { return pair.first == "page"; })) {
    return reply.place;
  }
  return std::holds_alternative<Detail>(reply.pour.parts[0].body)
             ? reply.place.substr(0, reply.place.find('?'))
             : "";
}

/// A shared cache may keep only a stranger's page, and a browser nothing that signing out should
/// take away. Either asks again before each use, since rows change.
std::string cache_rule(const Exchange& exchange, const Served& served) {
  if (!served.reply.turn.empty() || !served.identity.visitor.email.empty()) {
    return "private, no-store";
  }
  return exchange.cookie.empty() ? "public, no-cache" : "private, no-cache";
}

/// A crawler should come back later rather than index a page with nothing on it.
bool wholly_failed(const Reply& reply) {
  return reply.turn.empty() && std::ranges::all_of(reply.pour.parts, [](const Part& part) {
           return std::holds_alternative<Failed>(part.body);
         });
}

/// The disk is full, or the database is away.
Task<Response> ask_to_return(const Exchange& exchange) {
  const Error error{"unavailable", "we cannot do that just now; please try again shortly"};
  Response response = co_await refuse(exchange, 503, error);
  response.headers.emplace_back("Retry-After", "5");
  co_return response;
}

/// Only a stranger's whole response is the same for all. Empty for anyone else.
std::string response_key(const Exchange& exchange, std::string_view type) {
  if (!exchange.cookie.empty() || exchange.site.options.dev) {
    return {};
  }
  const Request& request = exchange.request;
  return fmt::format("response {} {} {} {}", exchange.root, type, takes_gzip(request),
                     canonical_target(exchange.spec(), request.target));
}

struct KeptContent {
  uint64_t version = 0;  ///< Of the reply that it was made from.
  PageContent content;
};

Html rooted(const Exchange& exchange, Html page) {
  return {with_root(std::move(page.text), exchange.root), exchange.root + page.fingerprint};
}

/// `visitor` says who sees the reply.
Task<Result<Html>> render_for(const Exchange& exchange, const Served& served, const Served& visitor,
                              std::string canonical) {
  const Result<Templates> templates = co_await exchange.site.templates_for(exchange.edition.spec);
  if (!templates) {
    co_return templates.error();
  }
  const Page page{exchange.spec(),      served.reply,         visitor.identity,     visitor.trail,
                  exchange.site.origin, std::move(canonical), visitor.notifications};
  if (served.cache_key.empty() || exchange.site.options.dev) {
    co_return rooted(exchange, render_page(*templates, page));
  }
  Cache& cache = *exchange.edition.cache;
  const std::string key = "content " + served.cache_key;
  auto kept = cache.last<KeptContent>(key);
  if (!kept || kept->version != served.version) {
    kept = std::make_shared<const KeptContent>(
        KeptContent{served.version, render_content(*templates, page)});
    const PageContent& made = kept->content;
    cache.keep(key, ReadSet{served.basis.revision}, kept,
               made.pour.size() + made.verify.size() + bytes_in(made.metadata));
  }
  co_return rooted(exchange, render_page(*templates, page, kept->content));
}

}  // namespace

Error not_found() {
  return {"not_found", "there is nothing at this address"};
}

Error logged(const Error& error) {
  log_error("request_failed", {{"code", error.code}, {"reason", error.message}});
  return {"internal", "something went wrong on our side; please try again"};
}

Task<Result<Html>> page_of(const Exchange& exchange, const Served& served, std::string canonical) {
  const Result<Served> visitor =
      co_await exchange.engine().whereabouts(exchange.edition, served.cookie, served.reply.turn);
  if (!visitor) {
    co_return visitor.error();
  }
  co_return co_await render_for(exchange, served, *visitor, canonical);
}

Task<> apologise_to_anyone(const Exchange& exchange, const Error& error, Response& response) {
  const Result<Templates> templates = co_await exchange.site.templates_for(exchange.edition.spec);
  if (templates) {
    const Reply sorry = apology(exchange.spec(), response.status, error);
    const Identity nobody;
    const std::vector<Turn> no_trail;
    response.type = kHtmlType;
    response.body = rooted(exchange, render_page(*templates, {exchange.spec(), sorry, nobody,
                                                              no_trail, exchange.site.origin}))
                        .text;
  }
}

Task<Response> refuse(const Exchange& exchange, int status, Error error) {
  Response response = error_response(status, error);
  const bool for_programs = exchange.request.path().starts_with("/-/");
  const std::string_view type = for_programs
                                    ? preferred_type(exchange.request, {kJsonType, kHtmlType})
                                    : preferred_type(exchange.request, {kHtmlType, kJsonType});
  if (type == kHtmlType) {
    const Served sorry{.reply = apology(exchange.spec(), status, error), .cookie = exchange.cookie};
    const std::string nowhere;
    if (const Result<Html> page = co_await page_of(exchange, sorry, nowhere)) {
      response.type = kHtmlType;
      response.body = page->text;
    } else {
      co_await apologise_to_anyone(exchange, error, response);
    }
  }
  response.vary = {"Accept"};
  co_return response;
}

Task<Response> fail(const Exchange& exchange, Error error) {
  if (error.code == "unknown_turn") {
    return refuse(exchange, 404, std::move(error));
  }
  const Error hidden = logged(error);
  if (error.code == "store") {
    return ask_to_return(exchange);
  }
  return refuse(exchange, 500, exchange.site.options.dev ? error : hidden);
}

Task<Response> get_address(const Exchange& exchange) {
  const Request& request = exchange.request;
  const std::string_view type = preferred_type(request, {kHtmlType, kJsonType});
  Cache& cache = *exchange.edition.cache;
  const std::string key = response_key(exchange, type);
  ReadSet reader{exchange.site.application.services().store.change_log().revision()};
  if (const auto kept = key.empty() ? nullptr : cache.find<Response>(key, reader)) {
    co_return *kept;
  }
  const Result<Served> served =
      co_await exchange.engine().look(exchange.edition, exchange.cookie, request.target);
  if (!served) {
    co_return co_await fail(exchange, served.error());
  }
  if (served->found == Served::Found::moved) {
    co_return redirect_response(
        301,
        (request.language.empty() && !request.in_panel ? "" : exchange.root) + served->moved_to);
  }
  if (const bool absent = served->found == Served::Found::nothing; absent || type.empty()) {
    const Error unacceptable{"not_acceptable", "an address is text/html or application/json"};
    const Error error = absent ? not_found() : unacceptable;
    co_return co_await refuse(exchange, absent ? 404 : 406, error);
  }

  const std::string canonical = canonical_path(request, served->reply);
  Response response;
  if (type == kJsonType) {
    response = json_response(encode(served->reply));
    response.fingerprint = timeless_fingerprint(served->reply);
  } else {
    Result<Html> page = co_await render_for(exchange, *served, *served, canonical);
    if (!page) {
      co_return co_await fail(exchange, page.error());
    }
    response = {
        .type = std::string(type), .body = std::move(page->text), .fingerprint = page->fingerprint};
  }
  response.status = wholly_failed(served->reply) ? 503 : 200;
  response.cache = cache_rule(exchange, *served);
  response.vary = {"Accept", "Cookie"};
  if (canonical.empty() || request.in_panel) {
    response.headers.emplace_back("X-Robots-Tag", "noindex");
  }
  if (!key.empty() && !served->cache_key.empty() && cache.has_room()) {
    if (takes_gzip(request)) {
      compress(response);
    }
    cache.keep(key, served->basis, std::make_shared<const Response>(response),
               response.body.size());
  }
  exchange.give_cookie(response, served->cookie);
  co_return response;
}

}  // namespace decant
