// How an AI client comes to stand for a visitor, without being able to act as their browser.
#pragma once

#include "identity/identity.hpp"

namespace decant {

/// The engine knows every caller by a cookie. These have a semicolon in them, which no Cookie
/// header can deliver, so what a client holds opens nothing but the protocol.
enum class Secret { conversation, token, approval };
std::string cookie_for(Secret kind, std::string_view secret);

inline constexpr size_t kMostClientTokens = 20;

struct ClientToken {
  std::string id;  ///< The hash of its cookie.
  std::string name;
  Instant made;
};

/// Those that still work, oldest first.
Result<std::vector<ClientToken>> tokens_of(Connection& connection, const Identity& identity);

/// Gives the secret, which is not stored. The error is `refused` for someone who has too many.
Result<std::string> make_token(Transaction& transaction, const Identity& identity,
                               const std::string& name);

/// Another visitor's is left alone.
Result<> revoke_token(Transaction& transaction, const Identity& identity, const std::string& id);

}  // namespace decant
