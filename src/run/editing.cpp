// A managed edit. Its form shows the row, and posts every field back, but its arguments are only
// what the visitor changed from what they saw. So it never undoes what another changed meanwhile.
#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "run/filling.hpp"

namespace decant {
namespace {

constexpr size_t kSeenDigits = 12;

std::string seen_as(const Value& value) {
  const bool is_empty = value.is_null() || value == Value("") || value == Value(Array());
  return is_empty ? "" : sha256(to_json(value)).substr(0, kSeenDigits);
}

}  // namespace

/// A value that the row has already needs no checking, and may be one that would now fail it.
bool Filler::is_as_stored(const Field& field, const Value& given, const Filling& filling) const {
  return shape_.is(Managed::Verb::edit) && field.name != "id" && given.truthy() &&
         given == filling.scope["id"][field.name];
}

Result<> Filler::keep_changes(const Draft& before, Filling& filling) {
  const Value row = filling.scope["id"];
  if (row.is_null()) {
    return {};
  }
  Record& now = filling.draft.seen = {{"id", row["id"]}};
  for (const std::string& name : shape_.managed->fields) {
    now.set(name, seen_as(row[name]));
  }
  const Record seen = before.seen["id"] == row["id"] ? before.seen : now;
  Strings overtaken;
  for (const std::string& name : shape_.managed->fields) {
    const Field& stored = *named(spec_.entity(shape_.managed->entity)->fields, name);
    const Value* given = filling.changed.contains(name) ? std::as_const(filling.changed).find(name)
                                                        : before.args.find(name);
    if (!given || filling.draft.errors.contains(name) || is_as_stored(stored, *given, filling)) {
      continue;
    }
    const Value value = filling.args[name].is_null() ? stored.type.fallback : filling.args[name];
    const Value digest = seen_as(value);
    const bool is_change = digest != seen[name] && digest != now[name];
    for (Record* answers : {&filling.args, &filling.draft.args}) {
      is_change ? answers->set(name, value) : answers->erase(name);
    }
    is_change ? filling.scope.set(name, Value(filling.scope[name])) : filling.scope.erase(name);
    if (is_change && value.is_null() && !stored.type.optional) {
      filling.reject(name, spec_.message("manage.needed", {{"field", stored.label}}), {});
    } else if (is_change && seen[name] != now[name]) {
      const std::string shown = TRY(titles().display(stored, row[name]));
      overtaken.push_back(spec_.message(
          "manage.stale_field",
          {{"field", stored.label},
           {"value", shown.empty() ? spec_.message("manage.nothing") : shorten(shown, 80)}}));
    }
  }
  filling.notice =
      overtaken.empty() ? "" : spec_.message("manage.stale", {{"changes", join(overtaken, "; ")}});
  return {};
}

}  // namespace decant
