#include "rows/ownership.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/merging.hpp"
#include "rows/selection.hpp"
#include "rows/timers.hpp"
#include "rows/totals.hpp"

namespace decant {

namespace {

constexpr int kMostOwnedAncestors = 4;

/// SQL that holds where the row under `alias` may pass from the guest $1 to the holder of $2.
std::string may_pass(const Spec& spec, const Entity& entity, const std::string& alias, int depth) {
  Strings all{"TRUE"};
  if (!entity.claim.empty()) {
    all.push_back(fmt::format("coalesce({}.{}, $2) = $2", alias, column_of(entity.claim)));
  }
  for (const Field& field : entity.fields) {
    const Entity* parent = spec.entity(field.type.entity);
    if (parent && parent->owned && !field.type.list && depth < kMostOwnedAncestors) {
      const std::string above = fmt::format("up{}", depth);
      all.push_back(fmt::format(
          "NOT EXISTS (SELECT 1 FROM {0} AS {1} WHERE {1}.id = {2}.{3} AND {1}._owner = $1 "
          "AND NOT ({4}))",
          table_of(parent->name), above, alias, column_of(field.name),
          may_pass(spec, *parent, above, depth + 1)));
    }
  }
  return join(all, " AND ");
}

Result<> hand_over_row(Transaction& transaction, const Spec& spec, const Entity& entity,
                       const std::string& id, std::string_view account) {
  TRY(merge_twins(transaction, spec, entity, id, account));
  TRY(transaction.execute(
      fmt::format("UPDATE {} SET _owner = $2 WHERE id = $1", table_of(entity.name)),
      {id, account}));
  transaction.announce({Change::Kind::row, entity.name, id});
  return hand_over_timers(transaction, spec, entity, id, account);
}

}  // namespace

std::string is_viewers(Selection& selection, const Entity& entity, const std::string& alias,
                       const Viewer& viewer) {
  const std::string made = fmt::format("{}._owner = {}", alias, selection.bind(viewer.visitor));
  if (entity.claim.empty() || viewer.email.empty()) {
    return "(" + made + ")";
  }
  return fmt::format("({} OR {}.{} = {})", made, alias, column_of(entity.claim),
                     selection.bind(viewer.email));
}

std::string ownership_columns(Selection& selection, const Entity& entity, const Viewer& viewer) {
  if (!entity.owned) {
    return {};
  }
  const std::string own = viewer.reach.across
                              ? fmt::format("CASE WHEN {} THEN 1 ELSE 0 END",
                                            is_viewers(selection, entity, "t", viewer))
                              : "1";
  return entity.claim.empty()
             ? ", " + own
             : ", t._owner, (SELECT email FROM visitors WHERE visitors.id = t._owner), " + own;
}

void mark_ownership(const Entity& entity, const Array& cells, Record& row) {
  if (entity.owned && cells.back().truthy()) {
    row.set("_own", true);
  }
  if (entity.claim.empty()) {
    return;
  }
  const Value& maker = cells[cells.size() - 3];
  const Value& proved = cells[cells.size() - 2];
  if (maker.truthy() && row[entity.claim].truthy() && row[entity.claim] != proved) {
    row.set("_unverified", true);
    if (proved.is_null()) {
      row.set("_guest", true);
    }
  }
}

Result<bool> has_rows_of_others(Connection& connection, const Spec& spec, std::string_view visitor,
                                std::string_view email) {
  for (const Entity& entity : spec.entities) {
    if (entity.claim.empty()) {
      continue;
    }
    const std::string sql = fmt::format("SELECT 1 FROM {} WHERE _owner = $1 AND {} <> $2 LIMIT 1",
                                        table_of(entity.name), column_of(entity.claim));
    if (!TRY(connection.query(sql, {visitor, email})).empty()) {
      return true;
    }
  }
  return false;
}

Result<> hand_over_rows(Transaction& transaction, const Spec& spec, std::string_view guest,
                        std::string_view account, std::string_view email) {
  for (const Entity& entity : spec.entities) {
    if (!entity.owned) {
      continue;
    }
    // No owner is an email. That test makes the statement take $2 whatever the entity.
    const std::string sql =
        fmt::format("SELECT id FROM {} AS t WHERE t._owner = $1 AND {} AND t._owner <> $2",
                    table_of(entity.name), may_pass(spec, entity, "t", 0));
    for (const Array& row : TRY(transaction.query(sql, {guest, email}))) {
      TRY(hand_over_row(transaction, spec, entity, row[0].text(), account));
    }
  }
  return {};
}

Result<> disown(Transaction& transaction, const Spec& spec, const Viewer& viewer,
                const Entity& entity, const std::string& id) {
  const auto row = TRY(Rows(transaction, spec, entity, {viewer.visitor, viewer.email}).get(id));
  const std::string maker = TRY(owner_of(transaction, entity, id));
  if (!row || !(*row)["_unverified"].truthy() || maker == viewer.visitor) {
    return Error{"refused", "Only what someone else placed under your email can be disowned."};
  }
  // Each is different, in case the field must be unique.
  const std::string nobody = fmt::format("disowned@{}.invalid", random_id("", 6));
  for (const Entity& claimed : spec.entities) {
    if (claimed.claim.empty()) {
      continue;
    }
    const std::string table = table_of(claimed.name);
    const std::string column = column_of(claimed.claim);
    for (const Array& found : TRY(transaction.query(
             fmt::format("SELECT id FROM {} WHERE _owner = $1 AND {} = $2", table, column),
             {maker, viewer.email}))) {
      const std::string& key = found[0].text();
      TRY(keeping_totals(transaction, spec, claimed, key, [&]() -> Result<> {
        TRY(transaction.execute(fmt::format("UPDATE {} SET {} = $2 WHERE id = $1", table, column),
                                {key, nobody}));
        return {};
      }));
      transaction.announce({Change::Kind::row, claimed.name, key});
    }
  }
  return {};
}

bool is_disowned(std::string_view email) {
  return email.starts_with("disowned@") && email.ends_with(".invalid");
}

}  // namespace decant
