// Confirmations, held on the server between being shown and being spent.
#pragma once

#include <optional>
#include <string>

#include "db/store.hpp"
#include "db/warrant.hpp"

namespace decant {

struct Token {
  std::string id;
  std::string shape;
  Record args;
  std::string figures;  ///< A digest of what was shown.
  std::string turn;     ///< The turn that showed it.
  Instant expires;
  std::string receipt;  ///< The turn that spent it, if one has.

  bool open(Instant now) const { return receipt.empty() && now < expires; }
};

/// A draft's id, from the turn that began it. A token's id is its draft's, then a secret.
std::string draft_begun_in(std::string_view turn);
std::string draft_of_token(std::string_view token);
std::string new_token_for(std::string_view draft);

/// One visitor's tokens: another's are not found. The methods that write need the connection to
/// be a Transaction.
class Tokens {
 public:
  Tokens(Connection& connection, std::string visitor);

  Result<std::optional<Token>> find(std::string_view id);
  /// The turn that spent any one of the draft's tokens. Empty if none has been spent.
  Result<std::string> receipt_for(const std::string& draft);
  Result<> issue(const Token& token);
  /// Makes it expire.
  Result<> revoke(std::string_view id, Instant now);
  /// Succeeds once for a token, and only while it is open.
  Result<Warrant> spend(std::string_view id, std::string_view receipt, Instant now);

 private:
  Connection& connection_;
  std::string visitor_;
};

}  // namespace decant
