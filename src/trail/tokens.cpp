#include "trail/tokens.hpp"

#include "base/calendar.hpp"
#include "base/ids.hpp"
#include "base/json.hpp"

namespace decant {

namespace {

constexpr size_t kDraftIdLength = 18;
constexpr size_t kTokenSecretLength = 24;

}  // namespace

std::string draft_begun_in(std::string_view turn) {
  return turn.empty() ? "" : "c" + std::string(turn.substr(1));
}

std::string draft_of_token(std::string_view token) {
  return std::string(token.substr(0, kDraftIdLength));
}

std::string new_token_for(std::string_view draft) {
  return random_id(draft, kTokenSecretLength);
}

Tokens::Tokens(Connection& connection, std::string visitor)
    : connection_(connection), visitor_(std::move(visitor)) {}

Result<std::optional<Token>> Tokens::find(std::string_view id) {
  const auto rows = TRY(connection_.query(
      R"(SELECT shape, args, figures, turn, expires, receipt FROM tokens
         WHERE id = $1 AND visitor = $2)",
      {id, visitor_}));
  if (rows.empty()) {
    return std::nullopt;
  }
  const Array& row = rows[0];
  const Value args = TRY(parse_json(row[1].text()));
  return Token{std::string(id), row[0].text(), args.record(),
               row[2].text(),   row[3].text(), from_unix_ms(row[4].integer()),
               row[5].text()};
}

Result<std::string> Tokens::receipt_for(const std::string& draft) {
  if (draft.empty()) {
    return "";
  }
  // The visitor is compared here, so that the database walks the draft's tokens and not theirs.
  for (const Array& row : TRY(connection_.query(
           "SELECT receipt, visitor FROM tokens WHERE id > $1 AND id <= $2 AND receipt IS NOT NULL",
           {draft, draft + std::string(kTokenSecretLength, 'z')}))) {
    if (row[1].text() == visitor_) {
      return row[0].text();
    }
  }
  return "";
}

Result<> Tokens::issue(const Token& token) {
  TRY(connection_.execute(R"(INSERT INTO tokens (id, visitor, shape, args, figures, turn, expires)
                             VALUES ($1, $2, $3, $4, $5, $6, $7))",
                          {token.id, visitor_, token.shape, token.args, token.figures, token.turn,
                           unix_ms(token.expires)}));
  return {};
}

Result<> Tokens::revoke(std::string_view id, Instant now) {
  // A day back, so that it stays closed for a node whose clock is behind.
  TRY(connection_.execute("UPDATE tokens SET expires = $3 WHERE id = $1 AND visitor = $2",
                          {id, visitor_, unix_ms(now - std::chrono::days(1))}));
  return {};
}

Result<Warrant> Tokens::spend(std::string_view id, std::string_view receipt, Instant now) {
  const int64_t spent = TRY(connection_.execute(
      R"(UPDATE tokens SET receipt = $3
         WHERE id = $1 AND visitor = $2 AND receipt IS NULL AND expires > $4)",
      {id, visitor_, receipt, unix_ms(now)}));
  if (spent != 1) {
    return Error{"stale_token", "that confirmation is no longer open"};
  }
  return Warrant();
}

}  // namespace decant
