// One turn as one reply, and the visitor's turns as a file.
#include "http/body.hpp"
#include "http/negotiation.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "pour/encoding.hpp"

namespace decant {

namespace {

/// A failure ends the file before its JSON does, so that nobody takes a part for the whole.
Task<std::string> next_of_trail(Engine& engine, Edition edition, std::string cookie,
                                std::shared_ptr<TrailExport> progress) {
  const Result<std::string> piece = co_await engine.export_trail(edition, cookie, *progress);
  if (!piece) {
    logged(piece.error());
  }
  co_return piece ? *piece : "";
}

}  // namespace

Task<Response> post_utter(const Exchange& exchange) {
  const Request& request = exchange.request;
  const Result<Posted> posted = read_posted(request, exchange.spec());
  if (!posted) {
    co_return co_await refuse(exchange, status_of_mistake(posted.error()), posted.error());
  }
  const Caller caller = exchange.caller();
  Task<Result<Served>> turn = exchange.engine().turn(exchange.edition, caller, posted->input);
  const Result<Served> served = co_await std::move(turn);
  if (!served) {
    co_return co_await fail(exchange, served.error());
  }
  exchange.count(*served);

  // `/` shows the newest turn, and reloading it posts nothing twice.
  const bool from_page = request.content_type() != kJsonType &&
                         preferred_type(request, {kHtmlType, kJsonType}) != kJsonType;
  Response response = from_page ? redirect_response(303, exchange.root + "/")
                                : json_response(encode(served->reply));
  exchange.give_cookie(response, served->cookie);
  co_return response;
}

Task<Response> get_trail(const Exchange& exchange) {
  const auto progress = std::make_shared<TrailExport>();
  Engine& engine = exchange.engine();
  const Result<std::string> first =
      co_await engine.export_trail(exchange.edition, exchange.cookie, *progress);
  if (!first) {
    co_return co_await fail(exchange, first.error());
  }
  Response response{.type = std::string(kJsonType), .body = *first};
  response.more = [&engine, edition = exchange.edition, cookie = exchange.cookie, progress] {
    return next_of_trail(engine, edition, cookie, progress);
  };
  response.cache = "private, no-store";
  response.headers.emplace_back("Content-Disposition",
                                "attachment; filename=\"conversation.json\"");
  co_return response;
}

}  // namespace decant
