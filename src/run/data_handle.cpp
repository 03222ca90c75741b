#include "run/data_handle.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "interpret/foreign/glosser.hpp"
#include "interpret/interpreter.hpp"
#include "quote/quoter.hpp"
#include "rows/defaults.hpp"
#include "rows/row_writer.hpp"
#include "rows/timers.hpp"
#include "run/arguments.hpp"
#include "run/facet_counts.hpp"
#include "search/catalogue.hpp"

namespace decant {

namespace {

using Operation = EntityCall::Operation;

Error outside(const Shape& shape, const char* verb, const std::string& entity) {
  return {"outside_data", fmt::format("{} may not {} \"{}\": it is outside its area's data",
                                      shape.name, verb, entity)};
}

Record filter_in(const Record& with) {
  Record where = with["where"].record();
  for (const auto& [name, value] : with) {
    if (!has(kQueryOptions, name)) {
      where.set(name, value);
    }
  }
  return where;
}

}  // namespace

Value ambient_value(const Run& run, std::string_view name) {
  const Business& business = run.spec->business;
  if (name == "visitor") {
    return Record{{"id", run.viewer.visitor},
                  {"email", run.viewer.email.empty() ? Value() : run.viewer.email},
                  {"persona", run.persona},
                  {"role", run.viewer.role.empty() ? Value() : run.viewer.role}};
  }
  if (name == "business") {
    return Record{
        {"name", business.name}, {"currency", business.locale.currency()}, {"url", run.url}};
  }
  if (name == "settings") {
    return run.shape->settings;
  }
  return name == "now" ? timestamp_text(run.now) : date_text(business.locale.date_at(run.now));
}

Record ambient_values(const Run& run) {
  Record values;
  for (const std::string& name : kAmbientNames) {
    values.set(name, ambient_value(run, name));
  }
  return values;
}

DataHandle::DataHandle(const Run& run, Reach reach, Connection& connection, Transaction* writer)
    : run_(run), viewer_(run.viewer), connection_(connection), writer_(writer) {
  viewer_.reach = reach;
}

Result<Value> DataHandle::call(const std::string& name, const Record& with) {
  audit_.add({.calls = {name}});
  const auto builtin = entity_call(*run_.spec, name);
  if (builtin) {
    const Record checked = TRY(checked_arguments(&*builtin, with));
    return builtin->writes() ? write(*builtin, checked) : read(*builtin, checked);
  }
  mark_unrepeatable();
  if (has(kServiceWrites, name)) {
    TRY(write_service(name, with));
    return Value();
  }
  return has(kServiceReads, name) ? read_service(name, TRY(checked_arguments(nullptr, with)))
                                  : Error{"invalid", "there is no call " + name};
}

Result<Transaction*> DataHandle::writer_for(const std::string& what) {
  if (!writer_) {
    return Error{"read_writes", what + " can run only in the confirmed step of a write"};
  }
  return writer_;
}

Result<> DataHandle::permit_read(const std::string& entity) {
  if (!has(run_.shape->reads, entity)) {
    return outside(*run_.shape, "read", entity);
  }
  if (!has(audit_.read, entity)) {
    audit_.read.push_back(entity);
    add_entity(audit_.basis, *run_.spec, *run_.spec->entity(entity), viewer_.reach);
  }
  return {};
}

Result<> DataHandle::permit_filter(const Record& where) {
  for (const auto& [path, wanted] : where) {
    if (const size_t dot = path.find('.'); dot != std::string::npos) {
      TRY(permit_read(path.substr(0, dot)));
    }
  }
  return {};
}

Value DataHandle::shown(std::vector<Record> rows) {
  count_rows(rows.size());
  return Array(std::make_move_iterator(rows.begin()), std::make_move_iterator(rows.end()));
}

Result<Value> DataHandle::read(const EntityCall& call, const Record& with) {
  Query query{.where = filter_in(with),
              .order = with["order"].is<std::string>() ? Strings{with["order"].text()}
                                                       : with["order"].strings()};
  TRY(permit_read(call.entity->name));
  TRY(permit_filter(query.where));
  Rows rows(connection_, *run_.spec, *call.entity, viewer_);
  if (call.operation == Operation::count) {
    return TRY(rows.count(query.where));
  }
  if (call.operation == Operation::next) {
    const auto counted = std::ranges::find(call.entity->fields, Type::Fresh::next,
                                           [](const Field& field) { return field.type.fresh; });
    if (counted == call.entity->fields.end()) {
      return Error{"bad_query", call.entity->name + " has no field of the type \"int=next\""};
    }
    return TRY(next_number(connection_, *call.entity, *counted));
  }
  if (call.operation == Operation::sum) {
    return rows.sum(with["field"].text(), query.where);
  }
  if (call.entity->owned) {
    // Even among everyone's rows, each says whether it is this visitor's.
    mark_unrepeatable();
  }
  if (call.operation == Operation::answer) {
    return answer_from(*call.entity, rows, with);
  }
  if (call.operation == Operation::get) {
    if (query.where.size() == 1 && query.where["id"].is<std::string>()) {
      std::optional<Record> row = TRY(rows.get(query.where["id"].text()));
      count_rows(row ? 1 : 0);
      return row ? Value(*std::move(row)) : Value();
    }
    query.limit = query.where.empty() ? 0 : 1;
    return shown(TRY(rows.list(query))).at("0");
  }
  if (call.operation == Operation::search || with.contains("page")) {
    return page_of(call, with, std::move(query));
  }
  query.limit = limit_in(with, kMostRows + 1);
  std::vector<Record> all = TRY(rows.list(query));
  if (std::ssize(all) > kMostRows) {
    return Error{"too_many_rows",
                 fmt::format("{}.list found over {} rows: give it a limit or a page",
                             call.entity->name, kMostRows)};
  }
  return shown(std::move(all));
}

Result<Value> DataHandle::answer_from(const Entity& entity, Rows& rows, const Record& with) {
  if (!run_.quoter) {
    return Error{"no_model", entity.name + ".answer needs the reranker: run `decant model`"};
  }
  const std::optional<Record> row = TRY(rows.get(with["id"].text()));
  const std::string question(trim(with["text"].text()));
  if (!row || question.empty()) {
    return Value();
  }
  count_rows(1);
  const auto found =
      run_.quoter->quote_row(question, source_of(*row, entity, run_.spec->business.locale, true));
  return found ? Value(Record{{"text", found->best.text}, {"field", found->best.field}}) : Value();
}

Result<Value> DataHandle::page_of(const EntityCall& call, const Record& with, Query query) {
  const int64_t size = run_.page_size > 0 ? run_.page_size : limit_in(with, kPageSize);
  query.limit = size;
  query.offset = (std::clamp<int64_t>(with["page"].integer(), 1, INT32_MAX) - 1) * size;
  Found found;
  Record page;
  if (call.operation == Operation::search) {
    std::string text(trim(with["text"].text()));
    if (const Glosser* glosser = run_.interpreter ? run_.interpreter->glosser().get() : nullptr;
        glosser && !text.empty()) {
      text = glosser->in_english(text, run_.spec->language);
      page.set("_gloss", text);
    }
    if (!text.empty() && !run_.catalogue->is_settled()) {
      mark_unrepeatable();
    }
    mark_unreplayable();  // The index is not in the database.
    found = TRY(run_.catalogue->search(connection_, *call.entity, viewer_, text, query));
    if (run_.shape->effect == Effect::read) {
      audit_.facets.merge(
          TRY(facet_options(run_, connection_, *call.entity, viewer_, text, query, found)));
    }
  } else {
    Rows rows(connection_, *run_.spec, *call.entity, viewer_);
    found.items = TRY(rows.list(query));
    const int64_t got = std::ssize(found.items);
    const bool is_last = got < size && (got > 0 || query.offset == 0);
    found.total = is_last ? query.offset + got : TRY(rows.count(query.where));
  }
  page.set("items", shown(std::move(found.items)));
  page.set("total", found.total);
  page.set("size", size);
  page.set("suggestions", shown(std::move(found.suggestions)));
  return page;
}

Result<RowWriter> DataHandle::writer_of(const Entity& entity) {
  const Shape& shape = *run_.shape;
  if (!has(shape.writes, entity.name)) {
    return outside(shape, "write", entity.name);
  }
  Transaction& transaction = *TRY(writer_for("a write to " + entity.name));
  audit_.add({.wrote = {entity.name}});
  const bool is_logged =
      (shape.for_staff || shape.managed) && !run_.by_job && !run_.spec->roles.empty();
  const Signature signature{run_.now, viewer_.email.empty() ? viewer_.visitor : viewer_.email,
                            is_logged ? shape.name : ""};
  return RowWriter(transaction, *run_.spec, entity, viewer_, &audit_.edits, signature);
}

/// Whoever sees only some rows cannot make or leave one that they would not see.
Result<> DataHandle::check_within_reach(const Entity& entity, const Strings& ids) {
  Viewer author = viewer_;
  author.reach = {.across = true, .hidden = true};
  if (entity.is_restricted &&
      TRY(Rows(connection_, *run_.spec, entity, author).count({{"id", ids}})) < std::ssize(ids)) {
    return Error{"refused", run_.spec->message("manage.out_of_reach")};
  }
  return {};
}

Result<Value> DataHandle::write(const EntityCall& call, const Record& with) {
  const Entity& entity = *call.entity;
  RowWriter writer = TRY(writer_of(entity));
  const auto row_now = [&](const std::string& id) -> Result<Value> {
    Viewer author = viewer_;
    author.reach.hidden = true;
    return shown(TRY(Rows(connection_, *run_.spec, entity, author).list({{{"id", id}}}))).at("0");
  };
  Record values = with;
  values.erase("where");
  if (call.operation != Operation::remove) {
    TRY(writer.check_references(values));
  }
  if (call.operation == Operation::insert || call.operation == Operation::upsert) {
    const std::string id =
        TRY(call.operation == Operation::insert ? writer.insert(values) : writer.upsert(values));
    TRY(check_within_reach(entity, {id}));
    return row_now(id);
  }

  const bool removes = call.operation == Operation::remove;
  Record where = with["where"].record();
  where.merge(removes ? values : with.contains("id") ? Record{{"id", with["id"]}} : Record());
  if (where.empty()) {
    return Error{"bad_query", fmt::format("say which {} to change, with id or where", entity.name)};
  }
  TRY(permit_filter(where));
  const bool of_one = with["id"].is<std::string>();
  const Value before = of_one && removes ? TRY(row_now(with["id"].text())) : Value();
  const Strings ids = TRY(removes ? writer.remove(where) : writer.update(where, values));
  TRY(removes ? Result<>() : check_within_reach(entity, ids));
  if (!of_one) {
    count_rows(ids.size());
    return Record{{"count", ids.size()}};
  }
  if (ids.empty()) {
    return Error{"not_found", fmt::format("there is no such {}", entity.name)};
  }
  return removes ? before : row_now(ids[0]);
}

int64_t limit_in(const Record& with, int64_t otherwise) {
  return with["limit"].is_number() ? std::clamp<int64_t>(with["limit"].integer(), 0, kMostRows)
                                   : otherwise;
}

}  // namespace decant
