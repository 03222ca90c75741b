// One turn as one reply, and the visitor's turns as a file.
#include "http/body.hpp"
#include "http/negotiation.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "pour/encoding.hpp"

namespace decant {

Task<Response> post_utter(const Exchange& exchange) {
  const Request& request = exchange.request;
  const Result<Posted> posted = read_posted(request, exchange.spec());
  if (!posted) {
    co_return co_await refuse(exchange, status_of_mistake(posted.error()), posted.error());
  }
  const Caller caller = exchange.caller();
  Task<Result<Served>> turn = exchange.engine().turn(exchange.snapshot, caller, posted->input);
  const Result<Served> served = co_await std::move(turn);
  if (!served) {
    co_return co_await fail(exchange, served.error());
  }
  exchange.count(*served);

  // `/` shows the newest turn, and reloading it posts nothing twice.
  const bool from_page = request.content_type() == kFormType &&
                         preferred_type(request, {kHtmlType, kJsonType}) != kJsonType;
  Response response =
      from_page ? redirect_response(303, "/") : json_response(encode(served->reply));
  exchange.give_cookie(response, served->cookie);
  co_return response;
}

Task<Response> get_trail(const Exchange& exchange) {
  const Result<Value> trail =
      co_await exchange.engine().export_trail(exchange.snapshot, exchange.cookie);
  if (!trail) {
    co_return co_await fail(exchange, trail.error());
  }
  Response response = json_response(*trail);
  response.cache = "private, no-store";
  response.headers.emplace_back("Content-Disposition",
                                "attachment; filename=\"conversation.json\"");
  co_return response;
}

}  // namespace decant
