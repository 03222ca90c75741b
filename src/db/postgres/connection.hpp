// Statements on one connection to PostgreSQL, through libpq.
#pragma once

#include <libpq-fe.h>

#include <map>
#include <memory>

#include "db/connection.hpp"

namespace decant {

class PostgresConnection : public Connection {
 public:
  /// `settings` is SQL that runs each time that it connects.
  PostgresConnection(std::string url, std::string settings);

  /// Ends the connection that there is, if any, and makes another.
  Result<> reconnect();
  void disconnect() { handle_.reset(); }
  bool connected() const;

  /// One with a deadline may only read, and its failure leaves the transaction open.
  Result<Table> run(const Statement& statement) override;
  bool is_sqlite() const override { return false; }
  /// Statements without parameters, in one round trip. Gives the last one's tag, such as "COMMIT".
  Result<std::string> script(const std::string& sql);

  /// The payloads that other connections have sent to channels that this one listens on.
  Strings notifications();

 private:
  using Answer = std::unique_ptr<PGresult, decltype(&PQclear)>;

  Result<Answer> checked(PGresult* result);
  Result<Table> run_prepared(const Statement& statement);
  Result<std::string> prepare(std::string_view sql, const std::vector<Oid>& types);

  std::string url_;
  std::string settings_;
  std::unique_ptr<PGconn, decltype(&PQfinish)> handle_{nullptr, PQfinish};
  /// Each statement's name, by its SQL and its parameters' types.
  std::map<std::pair<std::string, std::vector<Oid>>, std::string> prepared_;
  uint64_t ever_prepared_ = 0;
};

}  // namespace decant
