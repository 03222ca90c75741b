#include "rows/change_record.hpp"

#include <fmt/core.h>

#include <atomic>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/titles.hpp"

namespace decant {
namespace {

/// It sorts by time, and within one write in the order of the changes.
std::string change_id(Instant at) {
  static std::atomic<uint64_t> made = 0;
  return random_id(fmt::format("{:012x}{:010x}", unix_ms(at), ++made), 6);
}

std::string changes_where(const ChangesWanted& wanted, Array& parameters) {
  Strings all{"TRUE"};
  for (const auto& [column, value] :
       {std::pair("entity", wanted.entity), {"row_id", wanted.row}, {"who", wanted.who}}) {
    if (!value.empty()) {
      parameters.emplace_back(value);
      all.push_back(fmt::format("{} = ${}", column, parameters.size()));
    }
  }
  return join(all, " AND ");
}

/// JSON has no money, so only the field can tell an amount from a number.
Result<Value> read_logged(const Value& cell, const Entity* entity, const Locale& locale) {
  if (cell.is_null()) {
    return cell;
  }
  Record values = TRY(parse_json(cell.text())).record();
  for (const auto& [name, value] : Record(values)) {
    const Field* field = entity ? named(entity->fields, name) : nullptr;
    if (field && field->type.kind == Type::Kind::money && !value.is_null()) {
      const Result<Value> amount = coerce(*field, value, locale);
      values.set(name, amount ? *amount : value);
    }
  }
  return values;
}

}  // namespace

Result<> log_change(Connection& connection, const Spec& spec, const Signature& signature,
                    const std::optional<Record>& was, const std::optional<Record>& became) {
  const Record& row = became ? *became : *was;
  const Entity& entity = *spec.entity(row["_entity"].text());
  Record before;
  Record after;
  for (const Field& field : entity.fields) {
    const Value old = was ? (*was)[field.name] : Value();
    const Value now = became ? (*became)[field.name] : Value();
    if (is_stored(field) && old != now) {
      before.set(field.name, old);
      after.set(field.name, now);
    }
  }
  if (was && became && after.empty()) {
    return {};
  }
  Strings everything;
  std::ranges::transform(spec.entities, std::back_inserter(everything), &Entity::name);
  const std::string title =
      TRY(Titles(connection, spec, {.reach = {true, true}, .staff = true}, everything).of(row));
  TRY(connection.execute(
      R"(INSERT INTO changes (id, at, who, shape, entity, row_id, title, was, became)
                            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9))",
      {change_id(signature.at), unix_ms(signature.at), signature.who, signature.shape, entity.name,
       row["id"], title, was ? Value(before) : Value(), became ? Value(after) : Value()}));
  return {};
}

Result<std::vector<LoggedChange>> logged_changes(Connection& connection, const Spec& spec,
                                                 const ChangesWanted& wanted) {
  Array parameters{wanted.limit, wanted.offset};
  const std::string sql =
      "SELECT at, who, shape, entity, row_id, title, was, became FROM changes WHERE " +
      changes_where(wanted, parameters) + " ORDER BY id DESC LIMIT $1 OFFSET $2";
  std::vector<LoggedChange> changes;
  for (const Array& row : TRY(connection.query(sql, parameters))) {
    const Entity* entity = spec.entity(row[3].text());
    LoggedChange change{{from_unix_ms(row[0].integer()), row[1].text(), row[2].text()},
                        row[3].text(),
                        row[4].text(),
                        row[5].text()};
    change.was = TRY(read_logged(row[6], entity, spec.business.locale));
    change.became = TRY(read_logged(row[7], entity, spec.business.locale));
    changes.push_back(std::move(change));
  }
  return changes;
}

Result<int64_t> count_changes(Connection& connection, const ChangesWanted& wanted) {
  Array parameters;
  const std::string sql = "SELECT count(*) FROM changes WHERE " + changes_where(wanted, parameters);
  return TRY(connection.query(sql, parameters))[0][0].integer();
}

Result<> expire_changes(Transaction& transaction, Instant before) {
  TRY(transaction.execute("DELETE FROM changes WHERE at < $1", {unix_ms(before)}));
  return {};
}

}  // namespace decant
