#include "db/sqlite/database.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "db/sqlite/connection.hpp"
#include "db/sqlite/file.hpp"
#include "db/sqlite/revisions.hpp"

namespace decant {

namespace {

constexpr int kReadWriteCreate = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
/// Emptying the log holds the writer up, so erasing again and again must not do it each time.
constexpr Millis kBetweenTruncations{500};
constexpr Millis kWaitForReaders{20};

class SqliteLink : public Link {
 public:
  explicit SqliteLink(SqliteHandle handle) : connection_(std::move(handle)) {}

  Result<Table> run(const Statement& statement) override { return connection_.run(statement); }
  bool is_sqlite() const override { return true; }

  Result<> begin(Purpose purpose) override {
    TRY(execute(purpose == Purpose::read ? "BEGIN" : "BEGIN IMMEDIATE"));
    return {};
  }

  Result<> commit(Transaction& transaction) override {
    Revisions next = revisions_;
    TRY(next.count(transaction));
    TRY(transaction.execute("COMMIT"));
    revisions_ = std::move(next);
    log_holds_erased_ |=
        std::ranges::count(transaction.changes(), Change::Kind::erased, &Change::kind) > 0;
    truncate_log();
    return {};
  }

  std::vector<Change> outside_changes() override {
    truncate_log();
    return revisions_.outside_changes(*this);
  }

 private:
  /// The log keeps old copies of pages. If a long read is in the way, this is tried again later.
  void truncate_log() {
    if (!log_holds_erased_ || !next_truncation_.passed()) {
      return;
    }
    log_holds_erased_ = !connection_.truncate_log(kWaitForReaders);
    next_truncation_ = Deadline(kBetweenTruncations);
  }

  SqliteConnection connection_;
  Revisions revisions_;
  bool log_holds_erased_ = false;
  Deadline next_truncation_{Millis(0)};
};

class SqliteFile : public Database {
 public:
  /// A scratch file takes its folder with it.
  SqliteFile(Path file, bool scratch) : file_(std::move(file)), scratch_(scratch) {}

  ~SqliteFile() override {
    if (scratch_) {
      std::error_code ignored;
      remove_all(file_.parent_path(), ignored);
    }
  }

  Result<std::unique_ptr<Link>> connect(Access access) override {
    if (access == Access::inspect) {
      TRY(check_database_file(file_));
      return std::make_unique<SqliteLink>(TRY(open_without_trace(file_)));
    }
    if (access == Access::read) {
      auto link =
          std::make_unique<SqliteLink>(TRY(open_sqlite(absolute(file_), SQLITE_OPEN_READONLY)));
      // Small, since there are many readers, and each turn's commit empties their caches anyway.
      TRY(link->execute("PRAGMA cache_size = -256"));
      return link;
    }
    TRY(check_database_file(file_));
    std::error_code reported_by_open;
    create_directories(file_.parent_path(), reported_by_open);
    make_private(file_);
    auto link = std::make_unique<SqliteLink>(TRY(open_sqlite(absolute(file_), kReadWriteCreate)));
    TRY(link->execute("PRAGMA journal_mode = WAL"));
    TRY(link->execute(scratch_ ? "PRAGMA synchronous = OFF" : "PRAGMA synchronous = FULL"));
    // So that an erased trail is gone from the file, too.
    TRY(link->execute("PRAGMA secure_delete = ON"));
    return link;
  }

  Result<bool> exists() override {
    if (const Result<> checked = check_database_file(file_); !checked) {
      return Error{checked.error().code, fmt::format("{}: {}", name(), checked.error().message)};
    }
    return is_regular_file(file_) && !is_empty(file_);
  }

  Result<> copy_to(const Path& file) override {
    const SqliteHandle source = TRY(open_without_trace(file_));
    const SqliteHandle copy = TRY(open_sqlite(absolute(file), kReadWriteCreate));
    sqlite3_backup* backup = sqlite3_backup_init(copy.get(), "main", source.get(), "main");
    const int status = backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR;
    if (sqlite3_backup_finish(backup) != SQLITE_OK || status != SQLITE_DONE) {
      return Error{"store", fmt::format("cannot copy {}: {}", name(), sqlite3_errstr(status))};
    }
    return {};
  }

  std::string name() const override { return file_; }

 private:
  Path file_;
  bool scratch_;
};

}  // namespace

std::unique_ptr<Database> sqlite_at(const Path& file) {
  return std::make_unique<SqliteFile>(file, false);
}

Result<std::unique_ptr<Database>> scratch_sqlite(Database* original) {
  const Path folder = std::filesystem::temp_directory_path() / random_id("decant-");
  create_directory(folder);
  permissions(folder, std::filesystem::perms::owner_all);
  auto scratch = std::make_unique<SqliteFile>(folder / "copy.db", true);
  if (original && TRY(original->exists())) {
    TRY(original->copy_to(scratch->name()));
  }
  return scratch;
}

}  // namespace decant
