#include "mcp/message.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

const Strings kRevisions{std::string(kStatelessRevision), std::string(kSessionRevision)};
/// Their clients are answered as those of the last revision with sessions, which only added to
/// them.
const Strings kEarlierRevisions{"2025-06-18", "2025-03-26"};

const Value& meta_of(const RpcMessage& message, const std::string& name) {
  return message.params["_meta"]["io.modelcontextprotocol/" + name];
}

/// An empty `elicitation` stands for forms.
bool offers_forms(const Value& capabilities) {
  const Value& modes = capabilities["elicitation"];
  return modes.is<Record>() && (modes.record().contains("form") || !modes.record().contains("url"));
}

std::string decoded_header(std::string_view value) {
  constexpr std::string_view kOpening = "=?base64?";
  return value.starts_with(kOpening) && value.substr(kOpening.size()).ends_with("?=")
             ? from_base64(value.substr(kOpening.size(), value.size() - kOpening.size() - 2))
             : std::string(value);
}

RpcFault unsupported_revision(std::string_view asked) {
  return {RpcFault::kRevision, "this protocol version is not supported", 400,
          Record{{"supported", kRevisions}, {"requested", shorten(printable(asked), 40)}}};
}

std::optional<RpcFault> check_stateless(const RpcMessage& message, const HeaderNamed& header) {
  const Value& revision = meta_of(message, "protocolVersion");
  if (!revision.is<std::string>() || !meta_of(message, "clientCapabilities").is<Record>()) {
    return RpcFault{RpcFault::kParams, "_meta needs a protocolVersion and clientCapabilities", 400};
  }
  Record mirrored{{"mcp-protocol-version", revision}, {"mcp-method", message.method}};
  if (message.method == "tools/call" || message.method == "resources/read") {
    mirrored.set("mcp-name", message.params[message.method == "tools/call" ? "name" : "uri"]);
  }
  for (const auto& [name, value] : mirrored) {
    if (decoded_header(header(name)) != value.text()) {
      return RpcFault{RpcFault::kHeaders,
                      fmt::format("the header {} does not match the body", name), 400};
    }
    if (revision.text() != kStatelessRevision) {
      return unsupported_revision(revision.text());
    }
  }
  return std::nullopt;
}

Record server_info(const std::string& business) {
  return {{"name", "decant"}, {"title", business}, {"version", DECANT_VERSION}};
}

}  // namespace

Result<RpcMessage, RpcFault> read_rpc(std::string_view body, const HeaderNamed& header, Value& id) {
  const Result<Value> parsed = parse_json(body);
  if (!parsed) {
    return RpcFault{RpcFault::kParse, parsed.error().message, 400};
  }
  const Record& sent = parsed->record();
  id = sent["id"].is<std::string>() || sent["id"].is_number() ? sent["id"] : Value();
  RpcMessage message{id, sent["method"].text(),
                     sent[sent.contains("method") ? "params" : "result"]};
  const bool is_answer = !id.is_null() && (sent.contains("result") || sent.contains("error"));
  if (sent["jsonrpc"].text() != "2.0" || message.method.empty() != is_answer ||
      (sent.contains("id") && id.is_null())) {
    return RpcFault{RpcFault::kRequest, "send one JSON-RPC 2.0 request, notification or response",
                    400};
  }
  const std::string_view revision = header("mcp-protocol-version");
  message.is_stateless =
      revision == kStatelessRevision || !meta_of(message, "protocolVersion").is_null();
  if (message.is_stateless && !id.is_null()) {
    if (const auto fault = check_stateless(message, header)) {
      return *fault;
    }
  } else if (!revision.empty() && !has(kRevisions, revision) && !has(kEarlierRevisions, revision)) {
    return unsupported_revision(revision);
  }
  message.can_elicit = offers_forms(message.is_stateless ? meta_of(message, "clientCapabilities")
                                                         : message.params["capabilities"]);
  return message;
}

Record rpc_result(const RpcMessage& request, Record result, const std::string& business) {
  if (request.is_stateless) {
    result.set("resultType", result.contains("inputRequests") ? "input_required" : "complete");
    result.set("_meta", Record{{"io.modelcontextprotocol/serverInfo", server_info(business)}});
    if (request.method != "tools/call") {
      // What is listed depends on the token, and an owner may reword a page at any time.
      result.merge({{"ttlMs", 60'000}, {"cacheScope", "private"}});
    }
  }
  return {{"jsonrpc", "2.0"}, {"id", request.id}, {"result", result}};
}

Record rpc_error(const Value& id, const RpcFault& fault) {
  Record error{{"code", fault.code}, {"message", fault.message}};
  if (!fault.data.is_null()) {
    error.set("data", fault.data);
  }
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", error}};
}

Record introduction(const RpcMessage& request, const std::string& business,
                    std::string instructions) {
  Record result{{"capabilities", Record{{"tools", Record()}, {"resources", Record()}}},
                {"instructions", std::move(instructions)}};
  if (request.is_stateless) {
    result.set("supportedVersions", kRevisions);
  } else {
    const std::string& asked = request.params["protocolVersion"].text();
    result.set("protocolVersion",
               has(kEarlierRevisions, asked) ? std::string_view(asked) : kSessionRevision);
    result.set("serverInfo", server_info(business));
  }
  return result;
}

}  // namespace decant
