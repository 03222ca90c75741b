#include "identity/clients.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/calendar.hpp"

namespace decant {

std::string cookie_for(Secret kind, std::string_view secret) {
  constexpr std::array<std::string_view, 3> kKinds{"conversation", "token", "approval"};
  return fmt::format("{};{}", kKinds[static_cast<size_t>(kind)], secret);
}

Result<std::vector<ClientToken>> tokens_of(Connection& connection, const Identity& identity) {
  std::vector<ClientToken> tokens;
  for (const Array& row : TRY(connection.query(
           R"(SELECT t.hash, t.name, t.made FROM client_tokens t JOIN cookies c ON c.hash = t.hash
              WHERE t.visitor = $1 AND c.expires > $2 ORDER BY t.made)",
           {identity.visitor.id, unix_ms(identity.now)}))) {
    tokens.push_back({row[0].text(), row[1].text(), Instant(Millis(row[2].integer()))});
  }
  return tokens;
}

Result<std::string> make_token(Transaction& transaction, const Identity& identity,
                               const std::string& name) {
  if (TRY(tokens_of(transaction, identity)).size() >= kMostClientTokens) {
    return Error{"refused", "there are too many tokens"};
  }
  std::string secret = "decant_" + new_cookie();
  const std::string hash = cookie_hash(cookie_for(Secret::token, secret));
  TRY(Visitors(transaction).add_cookie(hash, identity.visitor.id, identity.now + kCookieLife));
  TRY(transaction.execute(
      "INSERT INTO client_tokens (hash, visitor, name, made) VALUES ($1, $2, $3, $4)",
      {hash, identity.visitor.id, name, unix_ms(identity.now)}));
  return secret;
}

Result<> revoke_token(Transaction& transaction, const Identity& identity, const std::string& id) {
  if (std::ranges::count(TRY(tokens_of(transaction, identity)), id, &ClientToken::id) > 0) {
    TRY(Visitors(transaction).remove_cookie(id));
    TRY(transaction.execute("DELETE FROM client_tokens WHERE hash = $1", {id}));
  }
  return {};
}

}  // namespace decant
