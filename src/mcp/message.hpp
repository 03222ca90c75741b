// The JSON-RPC messages of the Model Context Protocol, in the two revisions that are spoken.
#pragma once

#include <functional>

#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

/// The first has no sessions: each request says what its client can do.
inline constexpr std::string_view kStatelessRevision = "2026-07-28";
inline constexpr std::string_view kSessionRevision = "2025-11-25";

struct RpcFault {
  static constexpr int kParse = -32700;
  static constexpr int kRequest = -32600;
  static constexpr int kMethod = -32601;
  static constexpr int kParams = -32602;
  static constexpr int kInternal = -32603;
  static constexpr int kNoResource = -32002;
  static constexpr int kHeaders = -32020;
  static constexpr int kRevision = -32022;

  int code = 0;
  std::string message;
  int status = 200;  ///< HTTP's.
  Value data;
};

struct RpcMessage {
  Value id;            ///< Null for a notification.
  std::string method;  ///< Empty for a client's answer, whose result is then in `params`.
  Value params;
  bool is_stateless = false;
  bool can_elicit = false;  ///< As far as this message tells.
};

/// Gives a header's value by its lower-case name, or nothing.
using HeaderNamed = std::function<std::string_view(std::string_view)>;

/// Checks the body against the headers. `id` is set as soon as it is known, for the fault.
Result<RpcMessage, RpcFault> read_rpc(std::string_view body, const HeaderNamed& header, Value& id);

Record rpc_result(const RpcMessage& request, Record result, const std::string& business);
Record rpc_error(const Value& id, const RpcFault& fault);

/// The result of `initialize` or of `server/discover`.
Record introduction(const RpcMessage& request, const std::string& business,
                    std::string instructions);

}  // namespace decant
