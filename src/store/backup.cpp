#include "store/backup.hpp"

#include <fmt/core.h>

#include "base/calendar.hpp"
#include "base/ids.hpp"
#include "store/schema.hpp"
#include "store/sqlite.hpp"

namespace decant {

namespace {

Path backup_beside(const Path& database) {
  std::string time = timestamp_text(system_time());
  std::erase(time, ':');
  return database.parent_path() / "backups" /
         fmt::format("{}-{}-{}.db", database.stem().string(), time, random_id("", 4));
}

}  // namespace

Result<> back_up(const Path& database, const Path& file) {
  if (!is_regular_file(database)) {
    return Error{"no_database", fmt::format("there is no database at {}", database.string())};
  }
  if (exists(file)) {
    return Error{"file_exists",
                 fmt::format("{} is there already: choose another name", file.string())};
  }
  const Path part = Path(file) += random_id(".part-", 6);
  TRY(write_file(part, ""));
  permissions(part, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  if (Result<> copied = copy_sqlite(database, part); !copied) {
    remove(part);
    return copied;
  }
  rename(part, file);
  return {};
}

Result<Refitting> refit_database(const Path& database, const Spec& spec, OnLoss on_loss) {
  Refitting done;
  if (!exists(database)) {
    return done;
  }
  // Closing the connection undoes whatever is not committed.
  const auto connection = TRY(connect_sqlite(database, Access::write));
  TRY(connection->execute("BEGIN IMMEDIATE"));
  Transaction transaction(*connection);
  if (on_loss == OnLoss::refuse) {
    TRY(fit_schema(transaction, spec));
  } else {
    done.losses = TRY(force_schema(transaction, spec));
  }
  if (on_loss == OnLoss::report) {
    return done;
  }
  if (!done.losses.empty()) {
    // The copy sees the last commit, and this transaction keeps other writers from adding one.
    done.backup = backup_beside(database);
    TRY(back_up(database, done.backup));
  }
  TRY(connection->execute("COMMIT"));
  return done;
}

}  // namespace decant
