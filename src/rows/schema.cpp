#include "rows/schema.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "db/column_changes.hpp"
#include "db/columns.hpp"
#include "db/layout.hpp"
#include "rows/seeds.hpp"
#include "rows/totals.hpp"

namespace decant {

namespace {

/// The statement that creates each index, by the index's name.
Record indexes_of(const Entity& entity) {
  Record indexes;
  const auto add = [&](const char* kind, Strings fields) {
    const std::string name = fmt::format("\"{}{}({})\"", kind, entity.name, join(fields, ","));
    std::ranges::transform(fields, fields.begin(), column_of);
    indexes.set(name, fmt::format("CREATE {}INDEX {} ON {} ({})", kind, name, table_of(entity.name),
                                  join(fields, ", ")));
  };
  for (Strings fields : entity.unique) {
    if (entity.owned) {
      fields.insert(fields.begin(), "_owner");
    }
    add("UNIQUE ", std::move(fields));
  }
  for (const Strings& fields : entity.index) {
    add("", fields);
  }
  for (const Field& field : entity.fields) {
    if (is_stored(field) && (field.name == entity.claim || !field.type.entity.empty())) {
      add("", {field.name});
    }
  }
  if (entity.owned) {
    add("", {"_owner"});
  }
  return indexes;
}

Result<> drop_indexes(Transaction& transaction, Record& known, const Record& kept) {
  Record left;
  for (const auto& [name, sql] : known["indexes"].record()) {
    if (kept.contains(name)) {
      left.set(name, sql);
    } else {
      TRY(transaction.execute("DROP INDEX " + name));
    }
  }
  known.set("indexes", left);
  return {};
}

Result<int64_t> count_rows_of(Connection& connection, std::string_view entity) {
  return TRY(connection.query("SELECT count(*) FROM " + table_of(entity)))[0][0].integer();
}

Result<> fit_table(Transaction& transaction, const Entity& entity, const Locale& locale,
                   Record known, Strings& losses) {
  if (known.empty()) {
    TRY(create_table(transaction, entity.name, known));
  }
  if (known["owned"].truthy() && !entity.owned &&
      TRY(count_rows_of(transaction, entity.name)) > 0) {
    losses.push_back(entity.name + " is no longer owned, so visitors would see each other's rows");
  }
  if (!entity.totals.empty() && !known["totals"].truthy() &&
      TRY(count_rows_of(transaction, entity.name)) > 0) {
    losses.push_back(entity.name + " now holds totals, which replace its rows");
  }
  const Record indexes = indexes_of(entity);
  const Record columns = stored_forms(entity, locale);
  // A column under an index cannot be dropped.
  const bool only_gains = std::ranges::all_of(known["columns"].record(), [&](const auto& column) {
    return columns[column.first] == column.second;
  });
  TRY(drop_indexes(transaction, known, only_gains ? indexes : Record()));
  TRY(fit_columns(transaction, entity, locale, known["columns"].record(), losses));
  for (const auto& [name, sql] : indexes) {
    if (!known["indexes"].record().contains(name)) {
      if (const auto made = transaction.execute(sql.text()); !made) {
        return Error{made.error().code,
                     fmt::format("cannot add the index {}: {}", name, made.error().message)};
      }
    }
  }
  return record_table(transaction, entity.name,
                      Record{{"columns", columns},
                             {"indexes", indexes},
                             {"owned", entity.owned},
                             {"totals", !entity.totals.empty()},
                             {"connector", entity.folder.string()}});
}

Result<> drop_table(Transaction& transaction, const std::string& entity, Record& tables) {
  TRY(transaction.execute("DROP TABLE " + table_of(entity)));
  TRY(forget_table(transaction, entity));
  TRY(transaction.execute("DELETE FROM vectors WHERE entity = $1", {entity}));
  tables.erase(entity);
  return {};
}

Result<> follow_rename(Transaction& transaction, const Spec& spec, const Entity& entity,
                       Record& tables) {
  if (!tables.contains(entity.was)) {
    return {};
  }
  if (tables.contains(entity.name)) {
    if (spec.entity(entity.was) || TRY(count_rows_of(transaction, entity.name)) > 0) {
      return {};
    }
    TRY(drop_table(transaction, entity.name, tables));
  }
  // By way of a third name, since the two may differ only in case.
  TRY(transaction.execute(fmt::format("ALTER TABLE {} RENAME TO renamed", table_of(entity.was))));
  TRY(transaction.execute("ALTER TABLE renamed RENAME TO " + table_of(entity.name)));
  TRY(forget_table(transaction, entity.was));
  const Array names{entity.was, entity.name};
  for (const char* table : {"vectors", "changes", "files"}) {
    TRY(transaction.execute(fmt::format("UPDATE {} SET entity = $2 WHERE entity = $1", table),
                            names));
  }
  TRY(transaction.execute(R"(INSERT INTO marks (visitor, name, at)
                             SELECT visitor, $2, at FROM marks WHERE name = $1
                             ON CONFLICT DO NOTHING)",
                          names));
  Record known = tables[entity.was].record();
  TRY(drop_indexes(transaction, known, {}));
  tables.erase(entity.was);
  tables.set(entity.name, known);
  return {};
}

/// Totals can be counted again, so changing or dropping their tables loses nothing.
Result<> empty_stale_totals(Transaction& transaction, const Spec& spec, const Record& tables) {
  for (const auto& [name, known] : tables) {
    const Entity* entity = spec.entity(name);
    if (known["totals"].truthy() &&
        (!entity || known["columns"].record() != stored_forms(*entity, spec.business.locale))) {
      TRY(transaction.execute("DELETE FROM " + table_of(name)));
    }
  }
  return {};
}

Result<> drop_the_absent(Transaction& transaction, const Spec& spec, Record& tables,
                         Strings& losses) {
  for (const auto& [name, known] : Record(tables)) {
    const Path connector = known["connector"].text();
    const bool unmounted =
        !connector.empty() && std::ranges::count(spec.areas, connector, &Area::folder) == 0;
    if (spec.entity(name) || unmounted) {
      continue;
    }
    if (const int64_t rows = TRY(count_rows_of(transaction, name)); rows > 0) {
      losses.push_back(fmt::format("{} is gone from the spec, and has {}", name, rows_text(rows)));
    }
    TRY(drop_table(transaction, name, tables));
  }
  return {};
}

}  // namespace

Result<Strings> force_schema(Transaction& transaction, const Spec& spec) {
  TRY(fit_format(transaction));
  TRY(record_money_digits(transaction, spec.business.locale));
  Record tables = TRY(known_tables(transaction));
  for (const Entity& entity : spec.entities) {
    TRY(follow_rename(transaction, spec, entity, tables));
  }
  Strings losses;
  TRY(empty_stale_totals(transaction, spec, tables));
  TRY(drop_the_absent(transaction, spec, tables, losses));
  std::vector<const Entity*> created;
  for (const Entity& entity : spec.entities) {
    const Record& known = tables[entity.name].record();
    TRY(fit_table(transaction, entity, spec.business.locale, known, losses));
    if (known.empty()) {
      created.push_back(&entity);
    }
  }
  TRY(load_seeds(transaction, spec, created));
  TRY(fit_totals(transaction, spec));
  return losses;
}

Result<> fit_schema(Transaction& transaction, const Spec& spec) {
  return transaction.attempt([&]() -> Result<> {
    const Strings losses = TRY(force_schema(transaction, spec));
    if (losses.empty()) {
      return {};
    }
    return Error{"would_lose_data",
                 fmt::format("this spec would lose data, so nothing was changed:\n  {}\nDeclare a "
                             "rename with \"was\": \"oldName\", or undo the edit. To go ahead "
                             "after a backup, run: decant migrate {} --allow-data-loss",
                             join(losses, "\n  "), spec.folder.string())};
  });
}

}  // namespace decant
