// The commands that move rows in and out: import, export, and new with a catalogue.
#include <fmt/core.h>
#include <unistd.h>

#include <thread>

#include "base/terminal_text.hpp"
#include "cli/opening.hpp"
#include "db/database.hpp"
#include "import/export.hpp"
#include "import/mapping.hpp"
#include "rows/open.hpp"
#include "tools/scaffold/own_catalogue.hpp"

namespace decant {

namespace {

/// Redraws one line on a terminal. Elsewhere it prints a line for each tenth of a long step.
Result<ImportOptions> import_options(const Flags& flags) {
  const auto progress = [drawn = -1, terminal = isatty(STDERR_FILENO) == 1](
                            std::string_view step, size_t done, size_t total) mutable {
    constexpr int kWidth = 40;
    constexpr size_t kLongStep = 1000;
    const auto percent = static_cast<int>(done * 100 / total);
    const int mark = terminal ? percent : percent / 10;
    if (std::exchange(drawn, mark) != mark && (terminal || total >= kLongStep)) {
      fmt::print(stderr, "{} [{:<{}}] {:3}% of {}{}", step,
                 std::string(percent * kWidth / 100, '#'), kWidth, percent, total,
                 terminal && percent < 100 ? '\r' : '\n');
    }
  };
  const Record columns = TRY(columns_in_lines(flags.columns));
  return ImportOptions{.overwrite_counts = flags.overwrite_counts,
                       .overwrite_edits = flags.overwrite_edits,
                       .copy_images = flags.copy_images && !flags.dry_run,
                       .skips_bad_rows = flags.skips_bad_rows,
                       .maps = flags.map,
                       .columns = columns,
                       .progress = progress};
}

void print_report(const ImportReport& report) {
  if (!report.format.empty()) {
    fmt::print("read as {}'s export\n", report.format);
  }
  for (const auto& [entity, tally] : report.tallies) {
    if (tally.added + tally.changed + tally.same > 0) {
      fmt::print("{}: {} added, {} changed, {} unchanged\n", entity, tally.added, tally.changed,
                 tally.same);
    }
  }
  if (report.tallies.empty()) {
    fmt::print("the file has no rows\n");
  }
  for (const std::string& line : lines_of_columns(report.columns)) {
    fmt::print("column: {}\n", line);
  }
  for (const std::string& note : report.notes) {
    fmt::print("note: {}\n", note);
  }
  for (const std::string& conflict : report.conflicts) {
    fmt::print("conflict: {}\n", conflict);
  }
}

/// The database is not fitted to the spec, which is for a server or an import to do.
Result<> record_export_at(const std::string& location, Store& exported, const Spec& spec,
                          const Entity& entity) {
  if (!is_url(location) && !exists(Path(location))) {
    return {};
  }
  const auto live =
      TRY(Store::open(TRY(database_at(location)), [](Transaction&) { return Result<>(); }));
  return record_export(exported, *live, spec, entity);
}

}  // namespace

Result<> command_import(const Flags& flags) {
  const auto spec = TRY(open_spec(flags));
  TRY(entity_named(*spec, flags.entity));
  const auto open = flags.dry_run ? open_store_copy : open_store;
  const auto store = TRY(open(database_of(*spec, flags.db), *spec));
  const ImportReport report =
      TRY(import_file(*store, *spec, flags.entity, flags.file, TRY(import_options(flags))));
  print_report(report);
  if (!report.conflicts.empty() && !flags.overwrite_edits) {
    fmt::print("--overwrite-edits takes the file's side in every conflict\n");
  }
  if (flags.dry_run) {
    fmt::print("this was a dry run: nothing was changed\n");
  } else {
    fmt::print(stderr, "committed in {:.0f} ms\n", report.locked_ms);
    // So that a running server has looked by the time that the next command asks it something.
    std::this_thread::sleep_for(3 * kWatchEvery);
  }
  return {};
}

Result<> command_export(const Flags& flags) {
  const auto spec = TRY(open_spec(flags));
  const Entity& entity = *TRY(entity_named(*spec, flags.entity));
  if (!flags.db.empty() && !is_url(flags.db) && !exists(Path(flags.db))) {
    return Error{"bad_usage", fmt::format("there is no database {}", flags.db)};
  }
  const auto store = TRY(open_store_copy(database_of(*spec, flags.db), *spec));
  TRY(export_rows(*store, *spec, entity, flags.json ? ExportAs::json : ExportAs::csv,
                  [&](std::string_view piece) {
                    fmt::print("{}",
                               flags.json ? with_escaped_controls(piece) : without_controls(piece));
                  }));
  if (const Result<> recorded =
          record_export_at(database_of(*spec, flags.db), *store, *spec, entity);
      !recorded) {
    fmt::print(stderr,
               "note: this export is not on record, so importing it cannot tell later edits: {}\n",
               recorded.error().message);
  }
  return std::fflush(stdout) == 0 ? Result<>() : Error{"file", "cannot write all of the rows"};
}

Result<> make_from_catalogue(const Flags& flags, const Record& business) {
  print_report(TRY(make_with_catalogue(flags.app, flags.archetype, flags.file,
                                       TRY(import_options(flags)), business)));
  return {};
}

}  // namespace decant
