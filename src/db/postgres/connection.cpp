#include "db/postgres/connection.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/postgres/dialect.hpp"

namespace decant {

namespace {

constexpr size_t kMostNamedStatements = 500;

/// The built-in types' numbers, which never change. With `inferred`, the statement decides.
enum TypeOid : Oid {
  inferred = 0,
  boolean = 16,
  int8 = 20,
  int4 = 23,
  float8 = 701,
  numeric = 1700
};

Oid type_of(const Value& value) {
  return value.is<bool>() || value.is<int64_t>() || value.is<Money>() ? int8
         : value.is<double>()                                         ? float8
                                                                      : inferred;
}

std::string parameter_text(const Value& value) {
  if (const auto* money = value.get<Money>()) {
    return std::to_string(money->minor);
  }
  if (value.is<bool>()) {
    return value.truthy() ? "1" : "0";
  }
  return as_postgres_text(value.is<std::string>() ? value.text() : to_json(value));
}

Value value_at(const PGresult* result, int row, int column) {
  if (PQgetisnull(result, row, column) != 0) {
    return {};
  }
  const std::string_view text(PQgetvalue(result, row, column), PQgetlength(result, row, column));
  const Oid type = PQftype(result, column);
  if (type == boolean) {
    return int64_t{text == "t"};
  }
  if (type == int4 || type == int8 || type == numeric) {
    if (const auto integer = parse_integer(text)) {
      return *integer;
    }
  }
  if (type == float8 || type == numeric) {
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
  }
  return text;
}

/// Only the first line, since the rest may quote a visitor's data.
Error database_error(const char* code, std::string_view message) {
  return {code, fmt::format("database: {}", message.substr(0, message.find('\n')))};
}

}  // namespace

PostgresConnection::PostgresConnection(std::string url, std::string settings)
    : url_(std::move(url)), settings_(std::move(settings)) {}

Result<> PostgresConnection::reconnect() {
  // The URL overrides what comes before it. These notice in seconds a server that has vanished.
  const std::array keys{"connect_timeout",           "keepalives_idle",
                        "keepalives_interval",       "tcp_user_timeout",
                        "fallback_application_name", "dbname",
                        "client_encoding",           static_cast<const char*>(nullptr)};
  const std::array values{"5", "5", "2", "15000", "decant", url_.c_str(), "UTF8", keys.back()};
  prepared_.clear();
  handle_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  if (!connected()) {
    return database_error("store", PQerrorMessage(handle_.get()));
  }
  PQsetNoticeProcessor(handle_.get(), [](void*, const char*) {}, nullptr);
  if (const auto set = script(settings_); !set) {
    handle_.reset();
    return set.error();
  }
  return {};
}

bool PostgresConnection::connected() const {
  return PQstatus(handle_.get()) == CONNECTION_OK;
}

Result<PostgresConnection::Answer> PostgresConnection::checked(PGresult* result) {
  Answer answer(result, PQclear);
  if (const auto status = PQresultStatus(result);
      status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
    return answer;
  }
  const char* found = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  if (!found) {
    // The server did not answer. After a failed send, libpq still calls the connection good.
    const Error lost = database_error(
        "store", handle_ ? PQerrorMessage(handle_.get()) : "the connection was lost");
    handle_.reset();
    return lost;
  }
  const std::string_view state = found;
  if (state == "57014") {
    return Error{"late", "the query ran past its deadline"};
  }
  // The second is a prepared statement whose table another node has altered.
  const bool contended = state.starts_with("40") || state == "0A000";
  if (state == "0A000") {
    prepared_.clear();
  }
  return database_error(state == "23505" ? "conflict"
                        : contended      ? "contended"
                                         : "store",
                        PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY));
}

Result<std::string> PostgresConnection::script(const std::string& sql) {
  const Answer answer = TRY(checked(PQexec(handle_.get(), sql.c_str())));
  return PQcmdStatus(answer.get());
}

Result<Table> PostgresConnection::run(const Statement& statement) {
  if (statement.deadline.at() == Deadline().at()) {
    return run_prepared(statement);
  }
  TRY(script(fmt::format("SAVEPOINT bounded; SET LOCAL statement_timeout = {}",
                         statement.deadline.left().count() + 1)));
  Result<Table> table = run_prepared(statement);
  TRY(script("ROLLBACK TO bounded; RELEASE bounded"));
  return table;
}

Result<Table> PostgresConnection::run_prepared(const Statement& statement) {
  std::vector<Oid> types;
  Strings texts;
  std::vector<const char*> values;
  texts.reserve(statement.parameters.size());
  for (const Value& parameter : statement.parameters) {
    types.push_back(type_of(parameter));
    values.push_back(parameter.is_null() ? nullptr
                                         : texts.emplace_back(parameter_text(parameter)).c_str());
  }
  const std::string name = TRY(prepare(statement.sql, types));
  const Answer answer =
      TRY(checked(PQexecPrepared(handle_.get(), name.c_str(), static_cast<int>(values.size()),
                                 values.data(), nullptr, nullptr, 0)));
  Table table{.changed = parse_integer(PQcmdTuples(answer.get())).value_or(0)};
  const int width = PQnfields(answer.get());
  for (int column = 0; statement.names_columns && column < width; ++column) {
    table.columns.emplace_back(PQfname(answer.get(), column));
  }
  for (int row = 0; row < PQntuples(answer.get()); ++row) {
    Array& cells = table.rows.emplace_back();
    cells.reserve(width);
    for (int column = 0; column < width; ++column) {
      cells.push_back(value_at(answer.get(), row, column));
    }
  }
  return table;
}

Result<std::string> PostgresConnection::prepare(std::string_view sql,
                                                const std::vector<Oid>& types) {
  std::pair key(std::string(sql), types);
  if (const auto known = prepared_.find(key); known != prepared_.end()) {
    return known->second;
  }
  // A transaction that has failed takes nothing but a rollback.
  if (prepared_.size() >= kMostNamedStatements &&
      PQtransactionStatus(handle_.get()) != PQTRANS_INERROR) {
    TRY(script("DEALLOCATE ALL"));
    prepared_.clear();
  }
  std::string name = fmt::format("s{}", ++ever_prepared_);
  TRY(checked(PQprepare(handle_.get(), name.c_str(), in_postgres_words(sql).c_str(),
                        static_cast<int>(types.size()), types.data())));
  prepared_.emplace(std::move(key), name);
  return name;
}

Strings PostgresConnection::notifications() {
  Strings payloads;
  PQconsumeInput(handle_.get());
  while (PGnotify* notice = PQnotifies(handle_.get())) {
    if (notice->be_pid != PQbackendPID(handle_.get())) {
      payloads.emplace_back(notice->extra);
    }
    PQfreemem(notice);
  }
  return payloads;
}

}  // namespace decant
