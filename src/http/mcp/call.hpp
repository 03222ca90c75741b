// An AI client's call of a tool, and the ways in which its person comes to confirm it.
#pragma once

#include "http/site.hpp"
#include "mcp/offering.hpp"

namespace decant {

/// What a request's headers say of its client.
struct AiClient {
  std::string token;         ///< Of a signed-in person. Otherwise...
  std::string conversation;  ///< ...what stands for a guest, once anything does.
  bool can_elicit = false;

  std::string cookie() const;
};

std::string new_conversation();
bool is_conversation(std::string_view text);

Response rpc_refusal(const Value& id, const RpcFault& fault);

Task<Response> call_tool(const Exchange& exchange, const Offering& offering, RpcMessage request,
                         AiClient client);

}  // namespace decant
