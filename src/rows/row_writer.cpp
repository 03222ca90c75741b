#include "rows/row_writer.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/deletion.hpp"
#include "rows/selection.hpp"
#include "rows/timers.hpp"
#include "rows/totals.hpp"

namespace decant {

namespace {

const Viewer kSeesAll{.reach = {.across = true, .hidden = true}};

/// Makes the row refer to `replacement` in place of its target, or with null to nothing.
Result<> redirect_reference(Transaction& transaction, const Spec& spec,
                            const HeldReference& held, const Value& replacement) {
  const auto& [entity, id] = held.row;
  Value value = replacement;
  if (held.field->type.list) {
    const auto row = TRY(Rows(transaction, spec, *entity, kSeesAll).get(id));
    Array ids = row ? (*row)[held.field->name].array() : Array();
    std::ranges::replace(ids, Value(held.target), replacement);
    std::erase(ids, Value());
    value = std::move(ids);
  }
  TRY(RowWriter(transaction, spec, *entity, kSeesAll)
          .update({{"id", id}}, {{held.field->name, value}}));
  return {};
}

/// Where a guest's row meets one of the account's under `key`, the guest's is newer and stays.
Result<> merge_twins(Transaction& transaction, const Spec& spec, const Entity& entity,
                     const Strings& key, const Array& guest_and_account) {
  Strings columns{"g.id", "a.id"};
  for (const std::string& field : entity.merge) {
    columns.push_back(fmt::format("g.{0} + coalesce(a.{0}, 0)", column_of(field)));
  }
  Strings same;
  for (const std::string& field : key) {
    same.push_back(fmt::format("g.{0} = a.{0}", column_of(field)));
  }
  const std::string table = table_of(entity.name);
  const std::string twins =
      fmt::format("SELECT {0} FROM {1} AS g JOIN {1} AS a ON {2} WHERE g._owner = $1 AND a._owner = $2",
                  join(columns, ", "), table, join(same, " AND "));
  for (const Array& twin : TRY(transaction.query(twins, guest_and_account))) {
    const std::string& kept = twin[0].text();
    // Past the field's bounds too, since signing in must not fail.
    TRY(keeping_totals(transaction, spec, entity, kept, [&]() -> Result<> {
      for (size_t at = 0; at < entity.merge.size(); ++at) {
        TRY(transaction.execute(
            fmt::format("UPDATE {} SET {} = $2 WHERE id = $1", table, column_of(entity.merge[at])),
            {kept, twin[at + 2]}));
      }
      return {};
    }));
    for (const HeldReference& held : TRY(references_to(transaction, spec, {&entity, twin[1].text()}))) {
      // A row that would then break a `unique` has a twin that refers to the kept row already.
      const Result<> moved =
          transaction.attempt([&] { return redirect_reference(transaction, spec, held, kept); });
      if (!moved && moved.error().code == "conflict") {
        TRY(RowWriter(transaction, spec, *held.row.entity, kSeesAll).remove({{"id", held.row.id}}));
      } else {
        TRY(moved);
      }
    }
    TRY(RowWriter(transaction, spec, entity, kSeesAll).remove({{"id", twin[1]}}));
  }
  return {};
}

}  // namespace

RowWriter::RowWriter(Transaction& transaction, const Spec& spec, const Entity& entity,
                     Viewer viewer)
    : transaction_(transaction), spec_(spec), entity_(entity), viewer_(std::move(viewer)) {}

Result<Record> RowWriter::as_columns(const Record& values, bool whole) const {
  for (const auto& [name, value] : values) {
    if (name != "id" && !name.starts_with('_') && !named(entity_.fields, name)) {
      return Error{"invalid", fmt::format("{} has no field \"{}\"", entity_.name, name), name};
    }
  }
  Record columns;
  for (const Field& field : entity_.fields) {
    if (is_stored(field) && (whole || values.contains(field.name))) {
      const Value value = TRY(coerce(field, values[field.name], spec_.business.locale));
      columns.set(column_of(field.name), to_column(field.type, value));
    }
  }
  return columns;
}

Result<> RowWriter::check_references(const Record& values) {
  Viewer seeing_hidden = viewer_;
  seeing_hidden.reach.hidden = true;
  for (const Field& field : entity_.fields) {
    const Entity* target = spec_.entity(field.type.entity);
    if (!target || !values[field.name].truthy()) {
      continue;
    }
    const Value ids = TRY(coerce(field, values[field.name], spec_.business.locale));
    for (const std::string& id : ids.is<Array>() ? ids.strings() : Strings{ids.text()}) {
      if (TRY(Rows(transaction_, spec_, *target, seeing_hidden).count({{"id", id}})) == 0) {
        return Error{"invalid",
                     fmt::format("{}: there is no {} \"{}\"", field.label, target->name, id),
                     field.name};
      }
    }
  }
  return {};
}

Result<> RowWriter::change(const std::string& sql, const Array& parameters, const std::string& id) {
  const Result<> changed = keeping_totals(transaction_, spec_, entity_, id, [&]() -> Result<> {
    TRY(transaction_.execute(sql, parameters));
    return {};
  });
  if (!changed && changed.error().code == "conflict") {
    Strings keys{"id"};
    for (const Strings& key : entity_.unique) {
      keys.push_back(join(key, " and "));
    }
    return Error{"conflict",
                 fmt::format("another {} has the same {}", entity_.name, join(keys, ", or "))};
  }
  TRY(changed);
  transaction_.announce({Change::Kind::row, entity_.name, id});
  return set_timers(transaction_, spec_, entity_, id);
}

Result<std::string> RowWriter::insert(const Record& values) {
  std::string id = values["id"].is<std::string>() && values["id"].truthy() ? values["id"].text()
                   : values["id"].is<int64_t>() ? std::to_string(values["id"].integer())
                                                : random_id("");
  Strings columns{"id", "_owner"};
  Strings places{"$1", "$2"};
  Array parameters{id, entity_.owned && !viewer_.visitor.empty() ? viewer_.visitor : Value()};
  for (const auto& [column, value] : TRY(as_columns(values, true))) {
    parameters.push_back(value);
    columns.push_back(column);
    places.push_back(fmt::format("${}", parameters.size()));
  }
  TRY(change(fmt::format("INSERT INTO {} ({}) VALUES ({})", table_of(entity_.name),
                         join(columns, ", "), join(places, ", ")),
             parameters, id));
  return id;
}

Result<Strings> RowWriter::ids_where(const Record& where) {
  Selection selection(spec_, viewer_);
  const std::string sql = "SELECT t.id " + TRY(selection.from(entity_, where));
  Strings ids;
  for (const Array& row : TRY(transaction_.query(sql, selection.parameters))) {
    ids.push_back(row[0].text());
  }
  return ids;
}

Result<Strings> RowWriter::update(const Record& where, const Record& values) {
  Strings assignments{"id = id"};
  Array parameters(1);
  for (const auto& [column, value] : TRY(as_columns(values, false))) {
    parameters.push_back(value);
    assignments.push_back(fmt::format("{} = ${}", column, parameters.size()));
  }
  const std::string sql = fmt::format("UPDATE {} SET {} WHERE id = $1", table_of(entity_.name),
                                      join(assignments, ", "));
  Strings ids = TRY(ids_where(where));
  for (const std::string& id : ids) {
    parameters[0] = id;
    TRY(change(sql, parameters, id));
  }
  return ids;
}

Result<Strings> RowWriter::remove(const Record& where) {
  Strings ids = TRY(ids_where(where));
  const Deletion deletion = TRY(plan_deletion(transaction_, spec_, entity_, ids));
  for (const HeldReference& held : deletion.cleared) {
    TRY(redirect_reference(transaction_, spec_, held, {}));
  }
  for (const auto& [entity, id] : deletion.rows) {
    TRY(RowWriter(transaction_, spec_, *entity, {})
            .change(fmt::format("DELETE FROM {} WHERE id = $1", table_of(entity->name)), {id}, id));
  }
  return ids;
}

Result<> hand_over_rows(Transaction& transaction, const Spec& spec, std::string_view guest,
                        std::string_view account) {
  const Array both{guest, account};
  for (const Entity& entity : spec.entities) {
    if (!entity.owned) {
      continue;
    }
    for (const Strings& key : entity.unique) {
      TRY(merge_twins(transaction, spec, entity, key, both));
    }
    const std::string sql = fmt::format("UPDATE {} SET _owner = $2 WHERE _owner = $1 RETURNING id",
                                        table_of(entity.name));
    for (const Array& row : TRY(transaction.query(sql, both))) {
      transaction.announce({Change::Kind::row, entity.name, row[0].text()});
    }
  }
  return {};
}

}  // namespace decant
