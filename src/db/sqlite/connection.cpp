#include "db/sqlite/connection.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

constexpr int kBusyMs = 10'000;
constexpr size_t kMostPrepared = 500;
constexpr int kStepsBetweenChecks = 2000;

Error failure_of(sqlite3* database) {
  const int code = sqlite3_extended_errcode(database);
  if (code == SQLITE_INTERRUPT) {
    return {"late", "the query ran past its deadline"};
  }
  const bool conflict = code == SQLITE_CONSTRAINT_UNIQUE || code == SQLITE_CONSTRAINT_PRIMARYKEY;
  return {conflict ? "conflict" : "store", fmt::format("database: {}", sqlite3_errmsg(database))};
}

void bind_value(sqlite3_stmt* statement, int index, const Value& value) {
  if (value.is_null()) {
    sqlite3_bind_null(statement, index);
  } else if (value.is<bool>() || value.is<int64_t>()) {
    sqlite3_bind_int64(statement, index, value.is<bool>() ? value.truthy() : value.integer());
  } else if (const auto* money = value.get<Money>()) {
    sqlite3_bind_int64(statement, index, money->minor);
  } else if (value.is<double>()) {
    sqlite3_bind_double(statement, index, value.number());
  } else {
    const std::string text = value.is<std::string>() ? value.text() : to_json(value);
    sqlite3_bind_text64(statement, index, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
}

void fold_in_sql(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  if (const Value given = value_in(arguments[0]); given.is<std::string>()) {
    const std::string folded = fold(given.text());
    sqlite3_result_text64(context, folded.data(), folded.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  }
}

}  // namespace

Result<SqliteHandle> open_sqlite(const std::string& name, int flags) {
  // By default every allocation takes one global lock, and every temporary table 20 pages.
  [[maybe_unused]] static const bool configured =
      sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0) == SQLITE_OK &&
      sqlite3_config(SQLITE_CONFIG_PAGECACHE, nullptr, 0, 0) == SQLITE_OK;
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  SqliteHandle handle(opened, sqlite3_close_v2);
  if (status != SQLITE_OK) {
    return failure_of(opened);
  }
  sqlite3_busy_timeout(opened, kBusyMs);
  return handle;
}

Value value_in(sqlite3_value* cell) {
  switch (sqlite3_value_type(cell)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return sqlite3_value_int64(cell);
    case SQLITE_FLOAT:
      return sqlite3_value_double(cell);
    default:
      const auto* bytes = reinterpret_cast<const char*>(sqlite3_value_text(cell));
      return std::string(bytes, sqlite3_value_bytes(cell));
  }
}

SqliteConnection::SqliteConnection(SqliteHandle handle) : handle_(std::move(handle)) {
  sqlite3_create_function(handle_.get(), "fold", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr,
                          fold_in_sql, nullptr, nullptr);
  const auto is_late = [](void* deadline) {
    return int{static_cast<Deadline*>(deadline)->passed()};
  };
  sqlite3_progress_handler(handle_.get(), kStepsBetweenChecks, is_late, &deadline_);
}

Result<Table> SqliteConnection::run(const Statement& statement) {
  deadline_ = statement.deadline;
  sqlite3_stmt* prepared = TRY(prepare(statement.sql));
  const Prepared in_use(prepared, sqlite3_reset);
  for (int index = 1; index <= sqlite3_bind_parameter_count(prepared); ++index) {
    const auto number = parse_integer(sqlite3_bind_parameter_name(prepared, index) + 1);
    bind_value(prepared, index, statement.parameters.at(number.value_or(0) - 1));
  }
  Table table;
  const int width = sqlite3_column_count(prepared);
  for (int column = 0; statement.names_columns && column < width; ++column) {
    table.columns.emplace_back(sqlite3_column_name(prepared, column));
  }
  int status = SQLITE_OK;
  while ((status = sqlite3_step(prepared)) == SQLITE_ROW) {
    Array& row = table.rows.emplace_back();
    row.reserve(width);
    for (int column = 0; column < width; ++column) {
      row.push_back(value_in(sqlite3_column_value(prepared, column)));
    }
  }
  if (status != SQLITE_DONE) {
    return failure_of(handle_.get());
  }
  table.changed = sqlite3_changes64(handle_.get());
  return table;
}

bool SqliteConnection::truncate_log(Millis patience) {
  sqlite3_busy_timeout(handle_.get(), static_cast<int>(patience.count()));
  const int status = sqlite3_wal_checkpoint_v2(handle_.get(), "main", SQLITE_CHECKPOINT_TRUNCATE,
                                               nullptr, nullptr);
  sqlite3_busy_timeout(handle_.get(), kBusyMs);
  return status == SQLITE_OK;
}

Result<sqlite3_stmt*> SqliteConnection::prepare(std::string_view sql) {
  if (const auto known = prepared_.find(sql); known != prepared_.end()) {
    return known->second.get();
  }
  if (prepared_.size() == kMostPrepared) {
    prepared_.clear();
  }
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(handle_.get(), sql.data(), static_cast<int>(sql.size()), &prepared,
                         nullptr) != SQLITE_OK) {
    return failure_of(handle_.get());
  }
  prepared_.emplace(sql, Prepared(prepared, sqlite3_finalize));
  return prepared;
}

}  // namespace decant
