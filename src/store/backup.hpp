// Copies of the database: when the owner asks, and before a change that loses data.
#pragma once

#include "spec/spec.hpp"

namespace decant {

/// One whole file that only its user can read, made while others write. It never replaces a file.
Result<> back_up(const Path& database, const Path& file);

struct Refitting {
  Strings losses;
  Path backup;  ///< Empty if none was made.
};

enum class OnLoss {
  refuse,   ///< As `fit_schema` does.
  back_up,  ///< Copy the database into backups/ beside it, then go ahead.
  report,   ///< Change nothing, with or without a loss.
};

/// Fits a database to the spec's entities. One that does not exist is left so.
Result<Refitting> refit_database(const Path& database, const Spec& spec, OnLoss on_loss);

}  // namespace decant
