// Statements on one SQLite handle.
#pragma once

#include <sqlite3.h>

#include <map>
#include <memory>

#include "db/connection.hpp"

namespace decant {

using SqliteHandle = std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)>;

Result<SqliteHandle> open_sqlite(const std::string& name, int flags);

Value value_in(sqlite3_value* cell);

/// Its SQL has one function more than SQLite's: `fold`, as in base/text.hpp.
class SqliteConnection : public Connection {
 public:
  explicit SqliteConnection(SqliteHandle handle);
  SqliteConnection(const SqliteConnection&) = delete;
  SqliteConnection& operator=(const SqliteConnection&) = delete;

  Result<Table> run(const Statement& statement) override;
  bool is_sqlite() const override { return true; }

  /// Moves the log into the database and empties it. False if others stay in the way that long.
  bool truncate_log(Millis patience);

 private:
  using Prepared = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  Result<sqlite3_stmt*> prepare(std::string_view sql);

  SqliteHandle handle_;
  std::map<std::string, Prepared, std::less<>> prepared_;
  Deadline deadline_;
};

}  // namespace decant
