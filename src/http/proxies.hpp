// Whose request it is, when proxies may stand between the client and the server.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "http/message.hpp"

namespace decant {

/// Immutable.
class Proxies {
 public:
  /// From addresses and networks separated by commas: "127.0.0.1, 10.0.0.0/8, ::1". Empty trusts
  /// nobody. The error is `bad_usage`.
  static Result<Proxies> parse(std::string_view list);

  /// The nearest hop that is not a trusted proxy: the peer, then X-Forwarded-For from its end.
  /// Of IPv6 it gives the /64 network, since one client can use any address in that.
  std::string client_of(const Request& request) const;

 private:
  using Address = std::array<uint8_t, 16>;  ///< IPv4 is mapped into IPv6.

  struct Network {
    Address start;
    int bits = 0;
  };

  bool trusts(const Address& address) const;

  std::vector<Network> trusted_;
};

}  // namespace decant
