#include "run/manage/row_change.hpp"

#include "base/ids.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "rows/defaults.hpp"
#include "run/lua/rule.hpp"
#include "run/manage/managed.hpp"

namespace decant {
namespace {

Result<> amend(RowChange& change, const Record& amended, const Locale& locale) {
  for (const Field& field : change.entity->fields) {
    if (!is_stored(field) || !amended.contains(field.name)) {
      continue;
    }
    const Value value = TRY(coerce(field, amended[field.name], locale));
    if (value == change.was[field.name]) {
      change.values.erase(field.name);
    } else {
      change.values.set(field.name, value);
    }
  }
  if (change.action == "add" && amended["id"].is<std::string>()) {
    change.id = amended["id"].text();
  }
  return {};
}

/// The other row that has these values, if there is one, as the error to give.
Result<> check_key(DataHandle& data, const RowChange& change, const Strings& key) {
  const Spec& spec = *data.run().spec;
  const Entity& entity = *change.entity;
  const Record after = change.after();
  const bool is_id = key == Strings{"id"};
  Record where;
  Strings labels;
  for (const std::string& name : key) {
    where.set(name, after[name]);
    const Field* field = named(is_id ? data.run().shape->input : entity.fields, name);
    labels.push_back(lower(field ? field->label : name));
  }
  const auto is_changed = [&](const std::string& name) {
    return is_id ? change.action == "add" : change.values.contains(name);
  };
  // An owned entity's keys are unique for each visitor.
  const bool is_anothers =
      entity.owned && !is_id && change.action != "add" && !change.was["_own"].truthy();
  if (std::ranges::none_of(key, is_changed) ||
      std::ranges::count(where, Value(), &Record::Entry::second) > 0 || is_anothers) {
    return {};
  }
  const Viewer anyone{.visitor = data.viewer().visitor,
                      .reach = {.across = !entity.owned || is_id, .hidden = true}};
  for (const Record& other :
       TRY(Rows(data.connection(), spec, entity, anyone).list({where, {}, 2}))) {
    if (change.action != "add" && other["id"] == Value(change.id)) {
      continue;
    }
    const auto seen =
        TRY(Rows(data.connection(), spec, entity, data.viewer()).get(other["id"].text()));
    const Record words{
        {"thing", entity.noun},
        {"fields", join(labels, ", ")},
        {"title",
         seen ? TRY(titles_for(data).of(shown_part(*seen, spec, *data.run().shape->managed)))
              : ""}};
    return Error{
        "refused",
        seen ? spec.message("manage.taken", words) : spec.message("manage.taken_unseen", words),
        *std::find_if(key.rbegin(), key.rend(), is_changed)};
  }
  return {};
}

}  // namespace

Record RowChange::after() const {
  Record row = was;
  row.merge(values);
  row.set("_entity", entity->name);
  row.set("id", id.empty() ? Value() : Value(id));
  return row;
}

Value RowChange::encoded() const {
  return Record{{"entity", entity->name}, {"action", action}, {"id", id}, {"values", values}};
}

Result<> apply_rules(DataHandle& data, RowChange& change, Array& options) {
  const Run& run = data.run();
  const Managed& managed = *run.shape->managed;
  if (!managed.rule.empty() && managed.entity == change.entity->name) {
    Record args{{"action", change.action}, {"row", change.after()}};
    args.merge(change.was.empty() ? Record() : Record{{"old", change.was}});
    const Value amended = TRY(run_rule(*run.spec->call(managed.rule), args, data, options));
    TRY(change.action == "remove" ? Result<>()
                                  : amend(change, amended.record(), run.spec->business.locale));
  }
  for (const auto& [name, value] : change.action == "edit" ? change.values : Record()) {
    Record was = change.was;
    was.set("_title", run.spec->business.locale.display(was[change.entity->title]));
    TRY(check_state_change(run.spec->business.locale, *named(change.entity->fields, name), was,
                           value));
  }
  return {};
}

Result<> check_keys(DataHandle& data, const RowChange& change) {
  TRY(check_key(data, change, {"id"}));
  for (const Strings& key : change.entity->unique) {
    TRY(check_key(data, change, key));
  }
  return {};
}

Result<> check_holder(DataHandle& data, const RowChange& change) {
  const Strings path = split(change.entity->only[data.viewer().persona].text(), '.');
  const Field* field =
      path.empty() || path.size() > 2 ? nullptr : named(change.entity->fields, path[0]);
  if (!field || field->type.list || !change.values.contains(field->name)) {
    return {};
  }
  const Value own = TRY(viewers_own(data.connection(), *data.run().spec, *field, data.viewer()));
  return own.is_null() || own == change.values[field->name]
             ? Result<>()
             : Error{"refused", data.run().spec->message("manage.out_of_reach"), field->name};
}

void bind_figures(Array& figures, const Value& everything) {
  if (!figures.empty()) {
    figures[0].get<Record>()->set("digest", sha256(to_json(everything)));
  }
}

}  // namespace decant
