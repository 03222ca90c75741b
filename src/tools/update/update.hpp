// Reconciling an application with a newer version of the archetype that it was made from.
#pragma once

#include "spec/fault.hpp"
#include "tools/file_edits.hpp"
#include "tools/update/merge.hpp"

namespace decant {

struct Update {
  FileEdits edits;  ///< With the new base. Empty when the application is up to date.
  Merging merging;
  Faults faults;  ///< Of the application as the edits would leave it.
};

/// Works out the edits and makes none. `from` is a folder that holds the newer archetype, or empty
/// for the one inside this binary.
Result<Update> plan_update(const Path& folder, const Path& from, Side prefer);

/// Both sides, for a terminal.
std::string describe(const Conflict& conflict);

}  // namespace decant
