#include "rows/backup.hpp"

#include <fmt/core.h>

#include "base/calendar.hpp"
#include "base/ids.hpp"
#include "db/layout.hpp"
#include "db/sqlite/file.hpp"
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

/// Whole and synced, under a name of its own beside `file`.
Result<Path> copy_beside(Database& source, const Path& file) {
  Path part = Path(file) += random_id(".part-", 6);
  TRY(write_file(part, ""));
  make_private(part);
  Result<> copied = source.copy_to(part);
  copied = copied ? make_self_contained(part) : copied;
  if (!copied) {
    remove(part);
    return copied.error();
  }
  return part;
}

Result<> check_restorable(const Path& file, const std::string& name) {
  SqliteConnection connection(TRY(open_without_trace(file)));
  const auto verdict = connection.query("PRAGMA integrity_check(1)");
  if (!verdict || (*verdict)[0][0].text() != "ok") {
    return Error{"store", fmt::format("{} is damaged, so nothing was restored", name)};
  }
  TRY(recorded_format(connection));
  return {};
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
  rename(TRY(copy_beside(*source, file)), file);
  return sync_folder_of(file);
}

Result<Path> restore(const Path& backup, const std::string& database) {
  const auto source = TRY(existing(backup));
  if (is_url(database)) {
    TRY(check_restorable(backup, backup));
    TRY(transfer_all(*source, *TRY(database_at(database))));
    return Path();
  }
  // A file of the usual name may be damaged past recognition, which is a reason to restore.
  const Path file = weakly_canonical(absolute(Path(database)));
  if (const Result<> ours = check_database_file(file);
      !ours && ours.error().code == "foreign_database" && file.filename() != "decant.db") {
    return Error{ours.error().code, fmt::format("{}: {}", database, ours.error().message)};
  }
  const Path part = TRY(copy_beside(*source, file));
  const Path old = backup_file(file, {});
  const Result<> sound = check_restorable(part, backup);
  const Result<bool> replaced = sound ? replace_database_file(file, part, old) : sound.error();
  remove(part);
  return TRY(replaced) ? old : Path();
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
