// One connection to the database, and what a transaction adds to it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/clock.hpp"
#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

struct Table {
  Strings columns;  ///< Given only where they are asked for.
  std::vector<Array> rows;
  int64_t changed = 0;
};

using RowCache = std::unordered_map<std::string, Record>;

/// For one thread at a time. Parameters are `$1`, `$2`... A boolean binds as 0 or 1, money as its
/// minor units, and an array or record as JSON text. The errors are `conflict` for a value that
/// must be unique, `late`, `contended` for a transaction that is worth running again, and `store`.
/// SQL must mean the same to SQLite and to PostgreSQL: see postgres/dialect.hpp.
class Connection {
 public:
  struct Statement {
    std::string_view sql;
    const Array& parameters;
    Deadline deadline;
    bool names_columns = false;
  };

  virtual ~Connection() = default;
  virtual Result<Table> run(const Statement& statement) = 0;
  /// Whether it takes all of SQLite's dialect. If not, see run/sql/virtual_tables.hpp.
  virtual bool is_sqlite() const = 0;
  /// Where rows that were read may be kept. Null unless nothing can change under this connection.
  virtual RowCache* row_cache() { return nullptr; }

  Result<std::vector<Array>> query(std::string_view sql, const Array& parameters = {});
  /// The number of rows changed.
  Result<int64_t> execute(std::string_view sql, const Array& parameters = {});
};

struct Change {
  /// A `gap` says that any number of other nodes' changes may have gone untold. `erased`, which
  /// has no subject, has the database remove what was deleted from its log too.
  enum class Kind { row, notification, signed_out, gap, erased };

  Kind kind = Kind::row;
  std::string subject;  ///< The entity, the visitor, or the hash of the cookie.
  std::string id;       ///< The row or the turn. Empty for any number of rows.
};

/// The writer's connection, inside a serializable transaction.
class Transaction : public Connection {
 public:
  explicit Transaction(Connection& connection) : connection_(connection) {}

  Result<Table> run(const Statement& statement) override;
  bool is_sqlite() const override { return connection_.is_sqlite(); }

  /// Runs `work`, and undoes what it did and announced if it fails or throws.
  Result<> attempt(const std::function<Result<>()>& work);
  /// Tells the subscribers, once the commit is on disk.
  void announce(Change change) { changes_.push_back(std::move(change)); }

  const std::vector<Change>& changes() const { return changes_; }
  /// An error once the database has ended the whole transaction, as a full disk makes it do.
  const Result<>& status() const { return status_; }

 private:
  Connection& connection_;
  std::vector<Change> changes_;
  Result<> status_;
};

}  // namespace decant
