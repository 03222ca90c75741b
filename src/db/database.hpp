// Where the data lies, on SQLite or on PostgreSQL. Tests inject faults here.
#pragma once

#include <memory>
#include <string>

#include "base/files.hpp"
#include "db/connection.hpp"

namespace decant {

/// How often a store looks for what other processes did.
inline constexpr Millis kWatchEvery{50};

enum class Purpose {
  read,         ///< One snapshot.
  write,        ///< Serializable. It may end as `contended`.
  write_alone,  ///< Waits for every other writer, and keeps them out.
  reshape,      ///< The same, for as long as it takes.
};

/// A connection that can hold transactions. `ROLLBACK` ends one, and so does closing it.
class Link : public Connection {
 public:
  /// Connects again first, if the database has gone and come back.
  virtual Result<> begin(Purpose purpose) = 0;
  /// On disk when it returns. Other processes then learn of the transaction's changes.
  virtual Result<> commit(Transaction& transaction) = 0;
  /// Between transactions: what other processes have changed since the last call.
  virtual std::vector<Change> outside_changes() = 0;
};

/// Safe to use from any thread. It must outlive its links.
class Database {
 public:
  /// `inspect` is for one brief look, and leaves no file beside a database that nobody has open.
  enum class Access { read, write, inspect };

  virtual ~Database() = default;

  /// Connecting to write creates a SQLite file, and refuses another program's data untouched, with
  /// the error `foreign_database`.
  virtual Result<std::unique_ptr<Link>> connect(Access access) = 0;
  /// Whether an application has opened it.
  virtual Result<bool> exists() = 0;
  /// A consistent copy as a SQLite file, while others may write. It changes nothing else.
  virtual Result<> copy_to(const Path& file) = 0;
  /// For messages: it holds no password.
  virtual std::string name() const = 0;
};

bool is_url(const std::string& location);

/// `location` is the path of a SQLite file, or a postgres:// URL.
Result<std::unique_ptr<Database>> database_at(const std::string& location);

/// An empty one that goes when it is dropped: for a URL, a schema on that server, and otherwise a
/// temporary file. Its commits do not wait for the disk.
Result<std::unique_ptr<Database>> scratch_database(const std::string& beside);

}  // namespace decant
