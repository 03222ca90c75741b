#include "rows/backup.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/calendar.hpp"
#include "base/ids.hpp"
#include "db/transfer.hpp"
#include "rows/schema.hpp"

namespace decant {

namespace {

Path backup_file(const std::string& database, const Spec& spec) {
  const Path beside = is_url(database) ? spec.folder / "data/decant.db" : Path(database);
  std::string time = timestamp_text(system_time());
  std::erase(time, ':');
  return beside.parent_path() / "backups" /
         fmt::format("{}-{}-{}.db", beside.stem().string(), time, random_id("", 4));
}

Result<std::unique_ptr<Database>> existing(const std::string& location) {
  auto database = TRY(database_at(location));
  if (!TRY(database->exists())) {
    return Error{"no_database",
                 fmt::format("there is no application's data in {}", database->name())};
  }
  return database;
}

/// SQLite has synced the file itself, but not its new name.
Result<> sync_folder_of(const Path& file) {
  const int folder = ::open(absolute(file).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  const bool synced = ::fsync(folder) == 0;
  ::close(folder);
  return synced ? Result<>() : Error{"file", fmt::format("cannot sync {}", file.string())};
}

/// What a server wrote after the move would stay behind.
Result<> check_unused(Database& file) {
  const auto link = TRY(file.connect(Database::Access::write));
  TRY(link->execute("PRAGMA busy_timeout = 0"));
  TRY(link->execute("PRAGMA locking_mode = EXCLUSIVE"));
  if (!link->begin(Purpose::reshape)) {
    return Error{"in_use", fmt::format("{} is in use: stop its server first", file.name())};
  }
  return {};
}

/// What fitting would lose. It changes nothing.
Result<Strings> losses_in(Transaction& transaction, const Spec& spec) {
  TRY(transaction.execute("SAVEPOINT trial"));
  Strings losses = TRY(force_schema(transaction, spec));
  TRY(transaction.execute("ROLLBACK TO trial"));
  return losses;
}

}  // namespace

Result<> back_up(const std::string& database, const Path& file) {
  const auto source = TRY(existing(database));
  if (exists(file)) {
    return Error{"file_exists",
                 fmt::format("{} is there already: choose another name", file.string())};
  }
  const Path part = Path(file) += random_id(".part-", 6);
  TRY(write_file(part, ""));
  permissions(part, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  if (Result<> copied = source->copy_to(part); !copied) {
    remove(part);
    return copied;
  }
  rename(part, file);
  return sync_folder_of(file);
}

Result<int64_t> move_database(const std::string& from, const std::string& to) {
  const auto source = TRY(existing(from));
  TRY(is_url(from) ? Result<>() : check_unused(*source));
  return transfer_all(*source, *TRY(database_at(to)));
}

Result<Refitting> refit_database(const std::string& database, const Spec& spec, OnLoss on_loss) {
  const auto opened = TRY(database_at(database));
  if (!TRY(opened->exists())) {
    return Refitting();
  }
  const auto link = TRY(opened->connect(Database::Access::write));
  TRY(link->begin(Purpose::reshape));
  Transaction transaction(*link);
  Refitting done;
  if (on_loss == OnLoss::refuse) {
    TRY(fit_schema(transaction, spec));
  } else {
    // Tried and undone first, since PostgreSQL would keep the copy from reading an altered table.
    done.losses = TRY(losses_in(transaction, spec));
    if (on_loss == OnLoss::report) {
      return done;
    }
    if (!done.losses.empty()) {
      // The copy sees the last commit, and this transaction keeps other writers from adding one.
      done.backup = backup_file(database, spec);
      TRY(back_up(database, done.backup));
    }
    TRY(force_schema(transaction, spec));
  }
  TRY(link->commit(transaction));
  return done;
}

}  // namespace decant
