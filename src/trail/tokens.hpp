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

/// One visitor's tokens: another's are not found. The methods that write need the connection to
/// be a Transaction.
class Tokens {
 public:
  Tokens(Connection& connection, std::string visitor);

  Result<std::optional<Token>> find(std::string_view id);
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
