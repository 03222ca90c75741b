// What an AI client is offered: shapes as tools, and pages as resources.
#pragma once

#include "identity/identity.hpp"
#include "mcp/message.hpp"

namespace decant {

/// The argument that stands for a guest where there are no sessions.
inline constexpr std::string_view kConversationArgument = "_conversation";

/// Borrows all that it is given.
struct Offering {
  const Spec& spec;
  const Identity& identity;
  const Area* area = nullptr;  ///< Null for the whole application.
  std::string origin;
  bool names_conversation = false;  ///< Its tools take `kConversationArgument`.

  /// Null unless it is offered. A shape that a visitor can come to by themselves is offered before
  /// they have, since a client reads the list once. Its guard holds when it is called.
  const Shape* tool(std::string_view name) const;

  std::string instructions() const;

  /// The result of a request that changes nothing: a list, or a resource.
  Result<Record, RpcFault> look_up(const RpcMessage& request) const;
};

}  // namespace decant
