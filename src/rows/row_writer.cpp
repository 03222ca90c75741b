#include "rows/row_writer.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "language/messages.hpp"
#include "rows/defaults.hpp"
#include "rows/deletion.hpp"
#include "rows/files.hpp"
#include "rows/selection.hpp"
#include "rows/timers.hpp"
#include "rows/totals.hpp"

namespace decant {

namespace {

Value sum_of(const Value& held, const Value& more) {
  if (const auto* amount = more.get<Money>()) {
    return Money{amount->minor + (held.is<Money>() ? held.get<Money>()->minor : 0), amount->digits};
  }
  return held.is<double>() || more.is<double>() ? Value(held.number() + more.number())
                                                : Value(held.integer() + more.integer());
}

}  // namespace

RowWriter::RowWriter(Transaction& transaction, const Spec& spec, const Entity& entity,
                     Viewer viewer, std::vector<Edit>* edits, Signature signature)
    : transaction_(transaction),
      spec_(spec),
      entity_(entity),
      viewer_(std::move(viewer)),
      edits_(edits),
      signature_(std::move(signature)) {}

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
      if (value.is_null() && !field.type.optional) {
        return Error{"missing", spec_.message("manage.needed", {{"field", field.label}}),
                     field.name};
      }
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

Result<> RowWriter::note_edit(Edit::Kind kind, const std::string& id, const Record& values) {
  if (!edits_) {
    return {};
  }
  Edit edit{kind, entity_.name, id, {}};
  for (const Field& field : entity_.fields) {
    if (!entity_.owned && is_stored(field) && field.type.kind == Type::Kind::integer &&
        !field.type.list && values.contains(field.name)) {
      const std::string sql = fmt::format("SELECT {} FROM {} WHERE id = $1", column_of(field.name),
                                          table_of(entity_.name));
      edit.counts.set(field.name, TRY(transaction_.query(sql, {id}))[0][0]);
    }
  }
  edits_->push_back(std::move(edit));
  return {};
}

Result<> RowWriter::change(const std::string& sql, const Array& parameters, const std::string& id) {
  const bool is_logged = !signature_.shape.empty();
  const std::optional<Record> was = is_logged ? TRY(whole_row(id)) : std::nullopt;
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
  if (is_logged) {
    TRY(log_change(transaction_, spec_, signature_, was, TRY(whole_row(id))));
  }
  transaction_.announce({Change::Kind::row, entity_.name, id});
  return set_timers(transaction_, spec_, entity_, id);
}

Result<std::optional<Record>> RowWriter::whole_row(const std::string& id) {
  return Rows(transaction_, spec_, entity_, {.reach = {.across = true, .hidden = true}}).get(id);
}

Result<Record> RowWriter::with_defaults(Record values) {
  TRY(add_fresh_values(transaction_, spec_, entity_.fields, viewer_, signature_.at, values));
  for (const Field& field : entity_.fields) {
    if (field.type.fresh == Type::Fresh::next) {
      const Value given = TRY(coerce(field, values[field.name], spec_.business.locale));
      const int64_t number =
          given.is_null() ? TRY(next_number(transaction_, entity_, field)) : given.integer();
      TRY(note_number(transaction_, entity_, field, number));
      values.set(field.name, number);
    }
  }
  add_worded_values(entity_, spec_.business.locale, values);
  return values;
}

Result<> RowWriter::check_states(const std::string& id, const Record& values) {
  for (const Field& field : entity_.fields) {
    if (!field.changes.empty() && values.contains(field.name)) {
      const Record row = *TRY(whole_row(id));
      const Value to = TRY(coerce(field, values[field.name], spec_.business.locale));
      TRY(to == row[field.name] ? Result<>()
                                : check_state_change(spec_.business.locale, field, row, to));
    }
  }
  return {};
}

Result<std::string> RowWriter::upsert(const Record& values) {
  std::vector<Strings> keys = entity_.unique;
  keys.insert(keys.begin(), {"id"});
  const auto key = std::ranges::find_if(keys, [&](const Strings& names) {
    return std::ranges::none_of(names,
                                [&](const std::string& name) { return values[name].is_null(); });
  });
  if (key == keys.end()) {
    return Error{"bad_query", fmt::format("{}.upsert needs an id, or every field of a unique key",
                                          entity_.name)};
  }
  Record where;
  for (const std::string& name : *key) {
    where.set(name, values[name]);
  }
  Viewer author = viewer_;
  // An owned entity's keys are unique for each visitor.
  author.reach = {.across = viewer_.reach.across && key == keys.begin(), .hidden = true};
  const auto there = TRY(Rows(transaction_, spec_, entity_, author).list({where, {}, 1}));
  if (there.empty()) {
    return insert(values);
  }
  Record changes = values;
  for (const std::string& name : entity_.merge) {
    const Value more =
        TRY(coerce(*named(entity_.fields, name), values[name], spec_.business.locale));
    changes.set(name, sum_of(there[0][name], more));
  }
  TRY(RowWriter(transaction_, spec_, entity_, author, edits_, signature_)
          .update({{"id", there[0]["id"]}}, changes));
  return there[0]["id"].text();
}

Result<std::string> RowWriter::insert(const Record& values) {
  std::string id = values["id"].is<std::string>() && values["id"].truthy() ? values["id"].text()
                   : values["id"].is<int64_t>() ? std::to_string(values["id"].integer())
                                                : random_id("");
  Strings columns{"id", "_owner"};
  Strings places{"$1", "$2"};
  Array parameters{id, entity_.owned && !viewer_.visitor.empty() ? viewer_.visitor : Value()};
  for (const auto& [column, value] : TRY(as_columns(TRY(with_defaults(values)), true))) {
    parameters.push_back(value);
    columns.push_back(column);
    places.push_back(fmt::format("${}", parameters.size()));
  }
  TRY(change(fmt::format("INSERT INTO {} ({}) VALUES ({})", table_of(entity_.name),
                         join(columns, ", "), join(places, ", ")),
             parameters, id));
  TRY(note_edit(Edit::Kind::insert, id, {}));
  TRY(Files(transaction_).attach(entity_, id, values));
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
    TRY(check_states(id, values));
    TRY(note_edit(Edit::Kind::update, id, values));
    TRY(Files(transaction_).attach(entity_, id, values));
    TRY(change(sql, parameters, id));
  }
  return ids;
}

Result<Strings> RowWriter::remove(const Record& where) {
  Strings ids = TRY(ids_where(where));
  for (const std::string& id : ids) {
    TRY(note_edit(Edit::Kind::remove, id, {}));
  }
  const Deletion deletion = TRY(plan_deletion(transaction_, spec_, entity_, ids));
  for (const HeldReference& held : deletion.cleared) {
    TRY(redirect_reference(transaction_, spec_, held, {}, signature_));
  }
  for (const auto& [entity, id] : deletion.rows) {
    TRY(RowWriter(transaction_, spec_, *entity, {}, nullptr, signature_)
            .change(fmt::format("DELETE FROM {} WHERE id = $1", table_of(entity->name)), {id}, id));
  }
  return ids;
}

Result<> check_state_change(const Locale& locale, const Field& field, const Record& row,
                            const Value& to) {
  const Value& was = row[field.name];
  if (field.may_change(was, to)) {
    return {};
  }
  const Record words{{"title", row["_title"].truthy() ? row["_title"].text() : field.label},
                     {"from", lower(field.label_of(was.text()))},
                     {"to", lower(field.label_of(to.text()))}};
  return Error{"refused",
               was == to ? message(locale, "manage.state_same", words)
                         : message(locale, "manage.state_closed", words),
               field.name};
}

}  // namespace decant
