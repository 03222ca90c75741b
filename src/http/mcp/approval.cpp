// The page on which a person confirms what their AI client has proposed.
#include "http/body.hpp"
#include "http/mcp/plain_page.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "identity/clients.hpp"
#include "mcp/proposal.hpp"
#include "pour/read_only.hpp"
#include "run/run.hpp"

namespace decant {

namespace {

Task<Response> show_for_approval(const Exchange& exchange, Reply reply) {
  const ConfirmWrite* asked = confirmation_in(reply.pour);
  Record view{{"heading", reply.pour.phrase}, {"settled", !asked}};
  if (asked) {
    Array facts;
    for (const Fact& fact : asked->facts) {
      facts.emplace_back(Record{{"label", fact.label}, {"text", fact.text}});
    }
    view.set("approve", Record{{"label", asked->label},
                               {"turn", reply.turn},
                               {"summary", asked->summary},
                               {"why", asked->notice},
                               {"facts", facts}});
  }
  Pour shown = read_only(reply.pour);
  for (size_t index = shown.parts.size(); index-- > 0;) {
    if (std::holds_alternative<ConfirmWrite>(reply.pour.parts[index].body)) {
      shown.parts.erase(shown.parts.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
  reply.pour = std::move(shown);
  return plain_page(exchange, reply, view);
}

/// With the fields of a post, it settles the proposal. The link lends its visitor for that alone:
/// the browser keeps the cookie that it has.
Task<Response> visit_approval(const Exchange& exchange, std::optional<Value> posted) {
  const std::string_view secret = exchange.request.path().substr(sizeof "/-/approve/" - 1);
  const std::string cookie = cookie_for(Secret::approval, secret);
  const std::string turn = turn_of_approval(secret);
  const std::string head;
  const Result<Proposal> proposal =
      co_await find_proposal(exchange.engine(), exchange.edition, cookie, turn);
  const Result<Served> browser =
      co_await exchange.engine().whereabouts(exchange.edition, exchange.cookie, head);
  const std::string heading = exchange.spec().message("clients.approve_heading");
  if (!browser || (!proposal && proposal.error().code != "unknown_turn")) {
    const Error error = browser ? proposal.error() : browser.error();
    co_return co_await fail(exchange, error);
  }
  // The client has seen the link too, so for an account the link alone must not do.
  const bool is_anothers = proposal && !proposal->identity.visitor.email.empty() &&
                           proposal->identity.visitor.id != browser->identity.visitor.id;
  if (!proposal || is_anothers || !proposal->is_open || exchange.request.in_panel) {
    const Spec& spec = exchange.spec();
    const std::string why = is_anothers ? spec.message("clients.sign_in_to_approve")
                            : proposal && proposal->is_spent ? spec.message("clients.spent")
                                                             : spec.message("clients.lapsed");
    co_return co_await plain_notice(exchange, heading, why, is_anothers ? 403 : 404);
  }
  if (!posted) {
    co_return co_await show_for_approval(exchange, proposal->reply);
  }
  const Caller caller{cookie, exchange.caller().client};
  const Input verdict = verdict_on(proposal->reply, (*posted)["confirm"].text() == turn);
  const Result<Served> served = co_await exchange.engine().turn(exchange.edition, caller, verdict);
  if (!served) {
    co_return co_await fail(exchange, served.error());
  }
  exchange.count(*served);
  if (!confirmation_in(served->reply.pour)) {
    co_return co_await show_for_approval(exchange, served->reply);
  }
  // The terms have moved, and the new ones are a proposal of their own.
  const Result<std::string> next =
      co_await approval_for(exchange.site.application.services(), exchange.spec(), *served);
  if (!next) {
    co_return co_await fail(exchange, next.error());
  }
  co_return redirect_response(303, "/-/approve/" + *next);
}

}  // namespace

Task<Response> get_approval(const Exchange& exchange) {
  return visit_approval(exchange, std::nullopt);
}

Task<Response> post_approval(const Exchange& exchange) {
  const Result<Value> posted = read_form(exchange.request.body);
  return posted ? visit_approval(exchange, *posted) : refuse(exchange, 400, posted.error());
}

}  // namespace decant
