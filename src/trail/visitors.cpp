#include "trail/visitors.hpp"

#include "base/calendar.hpp"
#include "base/json.hpp"

namespace decant {

namespace {

Result<std::optional<Visitor>> as_visitor(const std::vector<Array>& rows) {
  if (rows.empty()) {
    return std::nullopt;
  }
  const Array& row = rows[0];
  const Value known = TRY(parse_json(row[4].text()));
  return Visitor{row[0].text(), row[1].text(), row[2].text(), row[3].integer(), known.record()};
}

}  // namespace

Result<std::optional<Visitor>> Visitors::by_cookie(std::string_view hash, Instant now) {
  return as_visitor(TRY(connection_.query(
      R"(SELECT id, email, head, turns, known FROM cookies JOIN visitors ON id = visitor
         WHERE hash = $1 AND expires > $2)",
      {hash, unix_ms(now)})));
}

Result<std::optional<Visitor>> Visitors::by_id(std::string_view id) {
  return as_visitor(TRY(
      connection_.query("SELECT id, email, head, turns, known FROM visitors WHERE id = $1", {id})));
}

Result<std::optional<Visitor>> Visitors::by_email(std::string_view email) {
  return as_visitor(TRY(connection_.query(
      "SELECT id, email, head, turns, known FROM visitors WHERE email = $1", {email})));
}

Result<> Visitors::add(std::string_view id) {
  TRY(connection_.execute("INSERT INTO visitors (id) VALUES ($1)", {id}));
  return {};
}

Result<> Visitors::remove(std::string_view id) {
  TRY(connection_.execute("DELETE FROM cookies WHERE visitor = $1", {id}));
  TRY(connection_.execute("DELETE FROM visitors WHERE id = $1", {id}));
  return {};
}

Result<> Visitors::set_email(std::string_view id, std::string_view email) {
  TRY(connection_.execute("UPDATE visitors SET email = $2 WHERE id = $1", {id, email}));
  return {};
}

Result<> Visitors::set_known(std::string_view id, const Record& known) {
  TRY(connection_.execute("UPDATE visitors SET known = $2 WHERE id = $1", {id, known}));
  return {};
}

Result<> Visitors::add_cookie(std::string_view hash, std::string_view id, Instant expires) {
  TRY(connection_.execute("INSERT INTO cookies (hash, visitor, expires) VALUES ($1, $2, $3)",
                          {hash, id, unix_ms(expires)}));
  return {};
}

Result<> Visitors::remove_cookie(std::string_view hash) {
  TRY(connection_.execute("DELETE FROM cookies WHERE hash = $1", {hash}));
  return {};
}

Result<> Visitors::expire_cookies(Instant now) {
  TRY(connection_.execute("DELETE FROM cookies WHERE expires <= $1", {unix_ms(now)}));
  TRY(connection_.execute(
      "DELETE FROM client_tokens WHERE hash NOT IN (SELECT hash FROM cookies)"));
  return {};
}

}  // namespace decant
