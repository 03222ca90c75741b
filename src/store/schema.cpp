#include "store/schema.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "store/columns.hpp"
#include "store/own_tables.hpp"
#include "store/seeds.hpp"

namespace decant {

namespace {

Result<Value> read_fact(Connection& connection, std::string_view name) {
  const auto rows = TRY(connection.query("SELECT value FROM decant WHERE name = $1", {name}));
  return rows.empty() ? Value() : parse_json(rows[0][0].text());
}

Result<> write_fact(Connection& connection, std::string_view name, const Value& value) {
  TRY(connection.execute(R"(INSERT INTO decant (name, value) VALUES ($1, $2)
                            ON CONFLICT (name) DO UPDATE SET value = excluded.value)",
                         {name, to_json(value)}));
  return {};
}

Result<> fit_format(Transaction& transaction) {
  TRY(transaction.execute("CREATE TABLE IF NOT EXISTS decant (name TEXT PRIMARY KEY, value TEXT)"));
  const Value format = TRY(read_fact(transaction, "format"));
  if (format.integer() > kFormatVersion) {
    return Error{
        "newer_format",
        fmt::format("the database has format {}, and this Decant reads up to {}: upgrade it",
                    format.integer(), kFormatVersion)};
  }
  if (format.is_null()) {
    for (const std::string_view sql : kOwnTables) {
      TRY(transaction.execute(sql));
    }
  }
  return write_fact(transaction, "format", kFormatVersion);
}

/// Two types with the same form store a value in the same way.
std::string stored_form(const Type& type, const Locale& locale) {
  using Kind = Type::Kind;
  const bool is_text = has(std::array{Kind::id, Kind::string, Kind::text, Kind::email, Kind::url,
                                      Kind::choice, Kind::reference},
                           type.kind);
  const std::string form = is_text                    ? "text"
                           : type.kind == Kind::money ? "money in " + locale.currency()
                                                      : type_name(type);
  return type.list ? "list of " + form : form;
}

/// `known` has the stored form of each column that the table has, and gains those that are added.
Result<> fit_columns(Transaction& transaction, const Entity& entity, const Locale& locale,
                     Record& known) {
  const std::string table = table_of(entity.name);
  for (const Field& field : entity.fields) {
    const std::string column = column_of(field.name);
    const std::string form = stored_form(field.type, locale);
    const std::string was = known[field.name].text();
    if (!is_stored(field) || was == form) {
      continue;
    }
    if (!was.empty()) {
      const auto held = TRY(transaction.query(
          fmt::format("SELECT 1 FROM {} WHERE {} IS NOT NULL LIMIT 1", table, column)));
      if (!held.empty()) {
        return Error{"would_lose_data",
                     fmt::format("{}.{} is stored as {}, and cannot become {}: change it back, or "
                                 "give the new field another name",
                                 entity.name, field.name, was, form)};
      }
      TRY(transaction.execute(fmt::format("ALTER TABLE {} DROP COLUMN {}", table, column)));
    }
    TRY(transaction.execute(
        fmt::format("ALTER TABLE {} ADD COLUMN {} {}", table, column, column_type(field.type))));
    TRY(transaction.execute(fmt::format("UPDATE {} SET {} = $1", table, column),
                            {to_column(field.type, field.type.fallback)}));
    known.set(field.name, form);
  }
  return {};
}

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

Result<> fit_table(Transaction& transaction, const Entity& entity, const Locale& locale,
                   const Value& known) {
  if (known.is_null()) {
    TRY(transaction.execute(fmt::format(
        "CREATE TABLE {} (_created INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, _owner TEXT)",
        table_of(entity.name))));
  }
  const Record indexes = indexes_of(entity);
  Record columns = known["columns"].record();
  for (const auto& [name, sql] : known["indexes"].record()) {
    if (!indexes.contains(name)) {
      TRY(transaction.execute("DROP INDEX " + name));
    }
  }
  TRY(fit_columns(transaction, entity, locale, columns));
  for (const auto& [name, sql] : indexes) {
    if (!known["indexes"].record().contains(name)) {
      if (const auto made = transaction.execute(sql.text()); !made) {
        return Error{made.error().code,
                     fmt::format("cannot add the index {}: {}", name, made.error().message)};
      }
    }
  }
  return write_fact(transaction, "entity " + entity.name,
                    Record{{"columns", columns}, {"indexes", indexes}});
}

}  // namespace

Result<> fit_schema(Transaction& transaction, const Spec& spec) {
  TRY(fit_format(transaction));
  std::vector<const Entity*> created;
  for (const Entity& entity : spec.entities) {
    const Value known = TRY(read_fact(transaction, "entity " + entity.name));
    TRY(fit_table(transaction, entity, spec.business.locale, known));
    if (known.is_null()) {
      created.push_back(&entity);
    }
  }
  return load_seeds(transaction, spec, created);
}

}  // namespace decant
