// Copies of the database: when the owner asks, before a change that loses data, and to move it.
#pragma once

#include "spec/spec.hpp"

namespace decant {

/// One whole SQLite file that only its user can read, made while others write and on disk when this
/// returns. It never replaces a file.
Result<> back_up(const std::string& database, const Path& file);

/// Checks a backup and makes it the database. A SQLite file that no process has open is replaced,
/// and kept at the path that this gives, if there was one. A PostgreSQL schema must be empty.
Result<Path> restore(const Path& backup, const std::string& database);

/// Copies one database into another that is empty, and gives the number of rows.
Result<int64_t> move_database(const std::string& from, const std::string& to);

struct Refitting {
  Strings losses;
  Path backup;  ///< Empty if none was made.
};

enum class OnLoss {
  refuse,   ///< As `fit_schema` does.
  back_up,  ///< First copy it into backups/: beside its file, or else in the application's data/.
  report,   ///< Change nothing, with or without a loss.
};

/// Fits a database to the spec's entities. One that does not exist is left so.
Result<Refitting> refit_database(const std::string& database, const Spec& spec, OnLoss on_loss);

}  // namespace decant
