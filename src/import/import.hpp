// Loading a file into an entity: all of it, or none.
#pragma once

#include <functional>
#include <map>

#include "db/store.hpp"

namespace decant {

struct ImportOptions {
  bool overwrite_counts = false;  ///< Else a row that is there already keeps its live count.
  bool overwrite_edits = false;   ///< Else a field that was edited since keeps the edit.
  bool copy_images = false;       ///< Into the application's static/imported/.
  bool skips_bad_rows = false;    ///< A sheet's rows that are at fault are left out, and noted.
  bool maps = false;              ///< Columns that are not known are read as they seem to be meant.
  Record columns;                 ///< For a header, the field to read it as, or null. These win.
  Instant now = system_time();    ///< For values that depend on the date.
  std::function<void(std::string_view step, size_t done, size_t total)> progress =
      [](std::string_view, size_t, size_t) {};
};

struct ImportReport {
  struct Tally {
    size_t added = 0;
    size_t changed = 0;
    size_t same = 0;
  };

  std::string format;                    ///< The program that exported the file, if known.
  std::map<std::string, Tally> tallies;  ///< By entity.
  Strings notes;                         ///< What the owner should know, though nothing is wrong.
  Strings conflicts;     ///< Each value in which the file met an edit, and which of them stands.
  Record columns;        ///< Those that were given or proposed, which the next import remembers.
  double locked_ms = 0;  ///< For how long other writers had to wait.
};

/// CSV or JSON whose columns are the entity's fields, or a file that an importer knows. The error
/// `bad_rows` has a line for each row at fault. For a dry run, pass a store from `open_store_copy`.
Result<ImportReport> import_file(Store& store, const Spec& spec, std::string_view entity,
                                 const Path& file, const ImportOptions& options = {});

/// What an import would do, for its caller to show and then to apply.
struct ImportPlan {
  struct Row {
    const Entity* entity = nullptr;
    int number = 0;  ///< In the file.
    std::string id;
    Record values;              ///< All of a new row's, or those that change.
    std::optional<Record> was;  ///< Nothing for a new row.
  };

  std::vector<Row> rows;
  std::vector<Array> baselines;  ///< For `save_baselines`, once the rows are written.
  bool is_plain = true;          ///< Its columns are the entity's own fields.
  ImportReport report;
};

/// It changes nothing. Once more than `most` rows would change, the error is `too_many_rows`.
Result<ImportPlan> plan_import(Connection& snapshot, const Spec& spec, const Entity& entity,
                               const Path& name, std::string_view bytes,
                               const ImportOptions& options, size_t most);

/// The error is `bad_usage`, and lists the entities that there are.
Result<const Entity*> entity_named(const Spec& spec, std::string_view name);

}  // namespace decant
