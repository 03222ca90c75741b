// What a managed list, page and history answer.
#include "base/text.hpp"
#include "run/manage/managed.hpp"
#include "spec/builtin.hpp"

namespace decant {
namespace {

constexpr int64_t kMostHistory = 20;

/// Both days count.
Value bounds_filter(const Field& field, const Value& least, const Value& most) {
  const auto last = parse_date(most.text());
  const Value end = last ? Value(date_text(*last + std::chrono::days(1))) : most;
  if (field.type.kind == Type::Kind::daterange) {
    return Record{{"overlaps", Record{{"from", least.is_null() ? "0001-01-01" : least},
                                      {"to", end.is_null() ? "9999-12-31" : end}}}};
  }
  Record bounds;
  for (const auto& [name, bound] : {std::pair("gte", least), {last ? "lt" : "lte", end}}) {
    if (!bound.is_null()) {
      bounds.set(name, bound);
    }
  }
  return bounds;
}

Result<Record> table_filter(DataHandle& data, const Entity& entity) {
  const Shape& shape = *data.run().shape;
  const Managed& managed = *shape.managed;
  const Record& args = data.run().args;
  Record where;
  for (const std::string& name : managed.shown) {
    const Field& field = *named(entity.fields, name);
    const Value& least = args[bound_argument(field, false)];
    const Value& most = args[bound_argument(field, true)];
    if (args.contains(name) && !has(Strings{managed.search, managed.sort, "page"}, name)) {
      where.set(name, args[name]);
    } else if (!least.is_null() || !most.is_null()) {
      where.set(name, bounds_filter(field, least, most));
    }
  }
  if (args[managed.search].truthy()) {
    const Strings fields = searched_fields(entity, shape);
    for (const std::string& name : fields) {
      const Field* field = named(entity.fields, name);
      TRY(field && !field->type.entity.empty() ? data.permit_read(field->type.entity) : Result<>());
    }
    where.set(kAnyField, Record{{"text", args[managed.search]}, {"fields", fields}});
  }
  return where;
}

std::string table_order(const Entity& entity, std::string order) {
  const size_t sign = order.starts_with('-') ? 1 : 0;
  const Field* field = named(entity.fields, order.substr(sign));
  const bool is_worded =
      field && (field->type.kind == Type::Kind::string || field->type.kind == Type::Kind::text);
  return !field ? "-_created" : is_worded ? order.insert(sign, "~") : order;
}

Result<Value> table_page(DataHandle& data, const Entity& entity) {
  const Run& run = data.run();
  const Managed& managed = *run.shape->managed;
  const Record query{{"where", TRY(table_filter(data, entity))},
                     {"order", table_order(entity, run.args[managed.sort].text())},
                     {"page", run.args["page"]},
                     {"limit", kTableRows}};
  Record page = TRY(data.call(entity.name + ".list", query)).record();
  Array items;
  for (const Value& row : page["items"].array()) {
    items.emplace_back(shown_part(row.record(), *run.spec, managed));
  }
  page.set("items", std::move(items));
  return page;
}

Result<Value> history_of(DataHandle& data, const Entity& entity) {
  const Run& run = data.run();
  data.mark_unrepeatable();
  TRY(data.permit_read(entity.name));
  Titles titles = titles_for(data);
  Array events;
  for (const LoggedChange& change : TRY(logged_changes(
           data.connection(), *run.spec, {entity.name, run.args["id"].text(), "", kMostHistory}))) {
    const Strings lines =
        TRY(differences_in(titles, entity, change.was, change.became, &run.shape->managed->shown));
    const Record words{
        {"action", run.spec->message("manage.logged", {{"action", action_of(change)}})},
        {"who", change.signature.who}};
    if (!lines.empty()) {
      events.emplace_back(Record{{"title", run.spec->message("manage.logged_by", words)},
                                 {"when", timestamp_text(change.signature.at)},
                                 {"text", join(lines, "; ")}});
    }
  }
  return events;
}

}  // namespace

Titles titles_for(DataHandle& data) {
  return {data.connection(), *data.run().spec, data.viewer(), data.run().shape->reads};
}

Record shown_part(Record row, const Spec& spec, const Managed& managed) {
  for (const Field& field : spec.entity(managed.entity)->fields) {
    if (!has(managed.shown, field.name)) {
      row.erase(field.name);
    }
  }
  return row;
}

Result<Value> read_managed_rows(DataHandle& data) {
  const Run& run = data.run();
  const Entity& entity = *run.spec->entity(run.shape->managed->entity);
  if (run.shape->is(Managed::Verb::list)) {
    return table_page(data, entity);
  }
  if (run.shape->is(Managed::Verb::history)) {
    return history_of(data, entity);
  }
  const Value row = TRY(data.call(entity.name + ".get", {{"id", run.args["id"]}}));
  return row.is_null() ? row : shown_part(row.record(), *run.spec, *run.shape->managed);
}

}  // namespace decant
