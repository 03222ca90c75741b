// A SQLite database as files on disk: whose it is, who may read it, and putting another in its
// place.
#pragma once

#include "base/files.hpp"
#include "db/sqlite/connection.hpp"

namespace decant {

/// Read-only. It makes no file beside a database that nobody has open.
Result<SqliteHandle> open_without_trace(const Path& file);

/// Passes a file that is absent, empty or Decant's, and writes to none. The errors are
/// `foreign_database`, and `stale_log` for a backup that was copied beside an older file's log.
Result<> check_database_file(const Path& file);

/// Creates the file if it is absent, and lets only its owner read it and its logs.
void make_private(const Path& file);

/// Takes a database that nobody has open out of WAL mode, so that it is known to have no log.
Result<> make_self_contained(const Path& file);

/// Moves `replacement` to `file`, and what was there, with its logs, to `old`. Gives whether
/// anything was there. The error is `in_use` if any process has it open.
Result<bool> replace_database_file(const Path& file, const Path& replacement, const Path& old);

/// Puts the file's name on disk.
Result<> sync_folder_of(const Path& file);

}  // namespace decant
