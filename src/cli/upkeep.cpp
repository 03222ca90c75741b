// The commands for an application's upkeep: migrate, update, backup, restore and move.
#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/opening.hpp"
#include "encoder/encoder.hpp"
#include "rows/backup.hpp"
#include "tools/fishtea/migrate.hpp"
#include "tools/update/update.hpp"

namespace decant {

namespace {

Result<> make_edits(const Flags& flags, const FileEdits& edits) {
  TRY(flags.dry_run ? Result<>() : apply_edits(flags.app, edits));
  for (const auto& [path, bytes] : edits) {
    const char* done = bytes ? "wrote" : "removed";
    const char* planned = bytes ? "would write" : "would remove";
    fmt::print("{} {}\n", flags.dry_run ? planned : done, printable(path));
  }
  return {};
}

Result<Value> read_areas(const std::string& file) {
  if (file.empty()) {
    return Value();
  }
  const Result<std::string> text = read_text(file);
  Result<Value> areas = text ? parse_json(*text, JsonComments::allow) : text.error();
  return areas ? areas : Error{"bad_usage", "--areas: " + areas.error().message};
}

Result<> migrate_spec(const Flags& flags) {
  const EmbedTexts embed = [&](const Strings& texts) -> Result<std::vector<Embedding>> {
    return TRY(open_encoder(flags))->embed_all(texts);
  };
  const Value areas = TRY(read_areas(flags.areas));
  const Migration migration = TRY(plan_migration(flags.app, areas, embed));
  fmt::print("{}\n", describe(migration));
  return make_edits(flags, migration.edits);
}

Result<> migrate_database(const Flags& flags) {
  const auto spec = TRY(open_spec(flags));
  const OnLoss on_loss = flags.dry_run           ? OnLoss::report
                         : flags.allow_data_loss ? OnLoss::back_up
                                                 : OnLoss::refuse;
  const Refitting done = TRY(refit_database(database_of(*spec, flags.db), *spec, on_loss));
  for (const std::string& loss : done.losses) {
    fmt::print("{}: {}\n", flags.dry_run ? "needs --allow-data-loss" : "allowed", loss);
  }
  if (!done.backup.empty()) {
    fmt::print("the database as it was is in {}\n", done.backup.string());
  } else if (done.losses.empty()) {
    fmt::print("{} is in the current format already: nothing to migrate\n", flags.app);
  }
  return {};
}

}  // namespace

Result<> command_migrate(const Flags& flags) {
  return is_flat(flags.app) ? migrate_spec(flags) : migrate_database(flags);
}

Result<> command_update(const Flags& flags) {
  const Side prefer = flags.prefer == "archetype" ? Side::archetype : Side::mine;
  const Update update = TRY(plan_update(flags.app, flags.from, prefer));
  if (update.edits.empty()) {
    fmt::print("{} is up to date\n", flags.app);
    return {};
  }
  for (const std::string& where : update.merging.left_out) {
    fmt::print("left out, since you deleted it or its area: {}\n", printable(where));
  }
  for (const Conflict& conflict : update.merging.conflicts) {
    fmt::print("{}", describe(conflict));
  }
  if (!update.merging.conflicts.empty() && flags.prefer.empty()) {
    return Error{"conflict",
                 "nothing was changed. Make each conflict's side match the archetype's, or choose "
                 "with --prefer mine or --prefer archetype"};
  }
  fmt::print(stderr, "{}", describe(update.faults, flags.app));
  if (!update.faults.empty() && !flags.force) {
    return Error{"unsound_update",
                 "the merged application would have these faults, so nothing was changed. To "
                 "write it and mend it by hand, add --force"};
  }
  return make_edits(flags, update.edits);
}

Result<> command_backup(const Flags& flags) {
  // The spec is not read, so that one with faults cannot stop a backup.
  TRY(back_up(database_of({.folder = flags.app}, flags.db), flags.backup));
  fmt::print("wrote {}\n", flags.backup);
  return {};
}

Result<> command_restore(const Flags& flags) {
  const Path old = TRY(restore(flags.backup, database_of({.folder = flags.app}, flags.db)));
  fmt::print("restored {}\n", flags.backup);
  if (!old.empty()) {
    fmt::print("the database as it was is in {}\n", old.string());
  }
  return {};
}

Result<> command_move(const Flags& flags) {
  const int64_t rows = TRY(move_database(database_of({.folder = flags.app}, flags.db), flags.to));
  fmt::print("moved {} rows. The old database is unchanged: give the new one to --db\n", rows);
  return {};
}

}  // namespace decant
