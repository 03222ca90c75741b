// The Model Context Protocol over Streamable HTTP. It never reads a browser's cookie.
#include "base/text.hpp"
#include "http/mcp/call.hpp"
#include "http/pages.hpp"
#include "http/routes.hpp"
#include "net/url.hpp"

namespace decant {

namespace {

constexpr std::string_view kMcpPath = "/-/mcp";
/// A session is no more than its id: whether the client can elicit, and its conversation.
constexpr std::string_view kElicitingSession = "e.";
constexpr std::string_view kLinkingSession = "l.";

/// Stricter than for forms: a name that was rebound to this server must not do.
bool is_from_known_origin(const Exchange& exchange) {
  const std::string sender(exchange.request.header("origin"));
  const Result<UrlOrigin> origin = origin_of(sender);
  return sender.empty() || sender == exchange.site.origin || (origin && origin->loopback());
}

Result<AiClient, RpcFault> client_of(const Request& request, const RpcMessage& message) {
  AiClient client{.can_elicit = message.can_elicit};
  if (const std::string_view given = request.header("authorization"); !given.empty()) {
    const bool bears = lower(given.substr(0, 7)) == "bearer ";
    client.token = bears ? trim(given.substr(7)) : given;
  }
  const std::string_view session = request.header("mcp-session-id");
  if (message.is_stateless || message.method == "initialize") {
    return client;
  }
  if (session.empty()) {
    return message.method == "tools/call" && client.token.empty()
               ? Result<AiClient, RpcFault>(RpcFault{
                     RpcFault::kRequest, "send the Mcp-Session-Id that initialize gave", 400})
               : client;
  }
  client.can_elicit = session.starts_with(kElicitingSession);
  client.conversation = session.substr(std::min(session.size(), kElicitingSession.size()));
  if (!is_conversation(client.conversation) ||
      !(client.can_elicit || session.starts_with(kLinkingSession))) {
    return RpcFault{RpcFault::kRequest, "there is no such session", 404};
  }
  return client;
}

Response unauthorised(const Exchange& exchange, const Value& id) {
  Response response =
      rpc_refusal(id, {RpcFault::kRequest,
                       "this token is unknown, revoked or expired: make another at " +
                           exchange.site.origin + "/-/clients",
                       401});
  response.headers.emplace_back("WWW-Authenticate", "Bearer error=\"invalid_token\"");
  return response;
}

Response answer_without_turn(const Offering& offering, const RpcMessage& message) {
  const std::string& business = offering.spec.business.name;
  if (message.method == (message.is_stateless ? "server/discover" : "initialize")) {
    Response response = json_response(
        rpc_result(message, introduction(message, business, offering.instructions()), business));
    if (!message.is_stateless) {
      response.headers.emplace_back(
          "Mcp-Session-Id", std::string(message.can_elicit ? kElicitingSession : kLinkingSession) +
                                new_conversation());
    }
    return response;
  }
  const Result<Record, RpcFault> result = offering.look_up(message);
  return result ? json_response(rpc_result(message, *result, business))
                : rpc_refusal(message.id, result.error());
}

}  // namespace

std::string_view mcp_credential(const Request& request) {
  const std::string_view token = request.header("authorization");
  return token.empty() ? request.header("mcp-session-id") : token;
}

Task<Response> post_mcp(const Exchange& exchange) {
  const Request& request = exchange.request;
  const std::string_view rest = request.path().substr(kMcpPath.size());
  const Area* area = rest.size() > 1 ? exchange.spec().area(rest.substr(1)) : nullptr;
  Value id;
  if (!is_from_known_origin(exchange)) {
    co_return rpc_refusal(id, {RpcFault::kRequest, "this request comes from another site", 403});
  }
  if (rest.size() > 1 && !area) {
    co_return rpc_refusal(id, {RpcFault::kRequest, "there is no such area", 404});
  }
  const HeaderNamed header = [&](std::string_view name) { return request.header(name); };
  const Result<RpcMessage, RpcFault> message = read_rpc(request.body, header, id);
  const Result<AiClient, RpcFault> client =
      message ? client_of(request, *message) : message.error();
  if (!client) {
    co_return rpc_refusal(id, client.error());
  }
  if (message->method.empty() && !exchange.site.questions.answer(id.text(), message->params)) {
    co_return rpc_refusal(id, {RpcFault::kRequest, "no such question is open here", 400});
  }
  if (message->method.empty() || id.is_null()) {
    co_return Response{.status = 202};
  }
  const std::string cookie = client->cookie();
  const std::string head;
  const Result<Served> visitor =
      co_await exchange.engine().whereabouts(exchange.edition, cookie, head);
  if (!visitor) {
    co_return rpc_refusal(id, {RpcFault::kInternal, logged(visitor.error()).message, 503});
  }
  if (!client->token.empty() && visitor->identity.visitor.email.empty()) {
    co_return unauthorised(exchange, id);
  }
  const Offering offering{exchange.spec(), visitor->identity, area, exchange.site.origin,
                          message->is_stateless && client->token.empty()};
  if (message->method == "tools/call") {
    co_return co_await call_tool(exchange, offering, *message, *client);
  }
  co_return answer_without_turn(offering, *message);
}

}  // namespace decant
