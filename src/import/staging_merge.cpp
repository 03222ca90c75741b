// How Staging merges a file's values into a stored row that may have been edited since.
#include <fmt/core.h>

#include "base/text.hpp"
#include "import/importer.hpp"
#include "import/staging.hpp"

namespace decant {

bool Staging::is_live_count(const Entity& entity, const Field& field) {
  const Value& role = entity.show["available"];
  return field.type.kind == Type::Kind::integer &&
         (role.text() == field.name || has(role.strings(), field.name));
}

bool Staging::is_counter(const Entity& entity, const Field& field) const {
  const auto declared = rules_.declarations.find(entity.name);
  return is_live_count(entity, field) ||
         (declared != rules_.declarations.end() && has(declared->second.counters, field.name));
}

bool Staging::takes_count(const Merge& merge, const Field& field, const Value& given) {
  const Value& live = merge.there[field.name];
  const auto is_uncounted = [&](const Importer& one) { return one.is_uncounted(merge.there); };
  if (options_.overwrite_counts) {
    return true;
  }
  if (is_live_count(merge.entity, field)) {
    if (live.is_null() || std::ranges::any_of(importers(), is_uncounted)) {
      return true;
    }
    if (live == field.type.fallback && merge.baseline.never_given(field.name)) {
      note(merge.row, fmt::format("took the {}, as no file had given one", field.name));
      return true;
    }
  } else if (merge.baseline.cause(rules_.source, field, given, live) ==
             Baseline::Cause::file_changed) {
    return true;
  }
  note(merge.row, fmt::format("kept the live {}; --overwrite-stock takes the file's", field.name));
  return false;
}

bool Staging::takes_value(const Merge& merge, const Field& field, const Value& given) {
  using enum Baseline::Cause;
  const Value& live = merge.there[field.name];
  const Baseline::Cause cause = merge.baseline.cause(rules_.source, field, given, live);
  if (cause == unknown) {
    note(merge.row, fmt::format("replaced the {}'s {}. No earlier import or export tells whether "
                                "it had been edited",
                                merge.entity.name, field.name));
  }
  if (cause == file_changed || cause == unknown) {
    return true;
  }
  const auto shown = [&](const Value& value) {
    return value.is_null() ? "blank" : shorten(spec_.business.locale.display(value), 40);
  };
  const bool takes = options_.overwrite_edits || cause == file_reverted;
  const char* why = cause == file_reverted  ? "is as in an earlier export"
                    : cause == both_changed ? "was changed both here and in the file"
                                            : "was edited here since";
  conflict(
      merge.row, merge.entity, merge.there["id"].text(),
      takes ? fmt::format("{} {}: replaced {} with {}", field.name, why, shown(live), shown(given))
            : fmt::format("{} {}: kept {}, not the file's {}", field.name, why, shown(live),
                          shown(given)));
  return takes;
}

Record Staging::changes_to(const Merge& merge, const Record& given) {
  Record changes;
  for (const Field& field : merge.entity.fields) {
    const Value* value = given.find(field.name);
    if (value && *value != merge.there[field.name] &&
        (is_counter(merge.entity, field) ? takes_count(merge, field, *value)
                                         : takes_value(merge, field, *value))) {
      changes.set(field.name, *value);
    }
  }
  return changes;
}

Result<bool> Staging::stays_deleted(const Entity& entity, int row, const std::string& id) {
  if (options_.overwrite_edits || TRY(Baseline::read(snapshot_, entity, id)).empty()) {
    return false;
  }
  conflict(row, entity, id, "was deleted here since: not added again");
  return true;
}

void Staging::conflict(int row, const Entity& entity, const std::string& id,
                       const std::string& what) {
  conflicts_.push_back(printable(fmt::format("row {}, {} {}: {}", row, entity.name, id, what)));
}

}  // namespace decant
