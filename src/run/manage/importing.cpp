// What importing an uploaded file would do, for its confirmation.
#include "base/file_address.hpp"
#include "base/text.hpp"
#include "import/import.hpp"
#include "import/mapping.hpp"
#include "language/messages.hpp"
#include "rows/files.hpp"
#include "run/manage/managed.hpp"
#include "run/manage/row_change.hpp"

namespace decant {
namespace {

/// They are written one by one, with their rules and their log, while other writes wait.
constexpr size_t kMostRowsImported = 10'000;
constexpr size_t kMostRowsPreviewed = 12;
constexpr size_t kMostRemarks = 8;

Error file_refused(std::string why) {
  return {"refused", std::move(why), "file"};
}

Result<ImportPlan> plan_upload(DataHandle& data, const Entity& entity) {
  const Run& run = data.run();
  const std::string& address = run.args["file"].text();
  const bool overwrites = run.args["overwrite"].truthy();
  const Result<Record> columns = columns_in_lines(split(run.args["columns"].text(), '\n'));
  if (!columns) {
    return Error{"refused", columns.error().message + ".", "columns"};
  }
  Result<ImportPlan> plan = plan_import(
      data.connection(), run.spec->as_written(), *run.spec->as_written().entity(entity.name),
      file_name_in(address), TRY(Files(data.connection()).read(upload_id(address))),
      {.overwrite_counts = overwrites,
       .overwrite_edits = overwrites,
       .skips_bad_rows = run.args["skip"].truthy(),
       .maps = true,
       .columns = *columns,
       .now = run.now},
      kMostRowsImported);
  if (!plan && plan.error().code == "too_many_rows") {
    return file_refused(
        run.spec->message("manage.import_too_long", {{"count", kMostRowsImported}}));
  }
  return plan || plan.error().code == "store"
             ? std::move(plan)
             : file_refused(capitalise(plan.error().message) + ".");
}

/// A file can change no more than the forms could, and can name no upload that its row lacks.
Result<> check_open_to(const Locale& locale, const Shape& shape, const ImportPlan::Row& row,
                       bool is_plain) {
  if (!has(shape.writes, row.entity->name)) {
    return file_refused(message(locale, "manage.import_closed", {{"name", row.entity->noun}}));
  }
  for (const Field& field : row.entity->fields) {
    const Value& value = row.values[field.name];
    const bool is_given =
        row.was ? row.values.contains(field.name)
                : !value.is_null() && value != field.type.fallback && !field.type.is_generated();
    const auto is_foreign = [&](const std::string& address) {
      return !upload_id(address).empty() &&
             !(row.was && has((*row.was)[field.name].texts(), address));
    };
    if (is_given &&
        ((is_plain && !has(shape.managed->fields, field.name)) ||
         (field.type.kind == Type::Kind::file && std::ranges::any_of(value.texts(), is_foreign)))) {
      return file_refused(message(locale, "manage.import_closed", {{"name", field.label}}));
    }
  }
  return {};
}

Result<Record> preview_of(Titles& titles, const RowChange& change, int64_t number,
                          const Locale& locale) {
  Record row = change.was.empty() ? change.after() : change.was;
  row.set("_entity", change.entity->name);
  row.set("_title", locale.display(row[change.entity->title]));
  const bool is_nameless = change.was.empty() && !row["_title"].truthy();
  const std::string title =
      is_nameless ? message(locale, "manage.import_row", {{"row", number}}) : TRY(titles.of(row));
  if (change.was.empty()) {
    Record values = change.values;
    values.erase(change.entity->title);
    return Record{
        {"label", title + " (" + message(locale, "manage.import_new") + ")"},
        {"value",
         shorten(join(TRY(differences_in(titles, *change.entity, {}, values)), "; "), 160)}};
  }
  return Record{
      {"label", title},
      {"value",
       join(TRY(differences_in(titles, *change.entity, change.was, change.values)), "; ")}};
}

void add_remarks(const Locale& locale, const std::string& label, const Strings& remarks,
                 Array& figures) {
  for (size_t at = 0; at < std::min(remarks.size(), kMostRemarks + 1); ++at) {
    // What follows is advice for the command line.
    const std::string remark = remarks[at].substr(0, remarks[at].find("; --"));
    figures.emplace_back(
        Record{{"label", label},
               {"value", at < kMostRemarks
                             ? remark
                             : message(locale, "manage.more", {{"count", remarks.size() - at}})}});
  }
}

Record counts_in(const ImportReport& report) {
  ImportReport::Tally all;
  for (const auto& [entity, tally] : report.tallies) {
    all = {all.added + tally.added, all.changed + tally.changed, all.same + tally.same};
  }
  return {{"added", all.added}, {"changed", all.changed}, {"same", all.same}};
}

}  // namespace

Result<Value> check_managed_import(DataHandle& data) {
  const Run& run = data.run();
  const Entity& entity = *run.spec->entity(run.shape->managed->entity);
  TRY(data.permit_read(entity.name));
  const ImportPlan plan = TRY(plan_upload(data, entity));
  if (plan.rows.empty() && plan.report.conflicts.empty()) {
    return file_refused(run.spec->message("manage.import_nothing"));
  }
  Titles titles = titles_for(data);
  Array rows;
  Array figures;
  Array bound;
  Array mapped;
  for (const auto& [header, field] : plan.report.columns) {
    mapped.emplace_back(Record{
        {"label", run.spec->message("manage.import_column", {{"name", header}})},
        {"value", field.truthy() ? field.text() : run.spec->message("manage.import_left_out")}});
  }
  for (const ImportPlan::Row& row : plan.rows) {
    TRY(check_open_to(run.spec->business.locale, *run.shape, row, plan.is_plain));
    RowChange change{row.entity, row.was ? "edit" : "add", row.id, row.values,
                     row.was.value_or(Record())};
    Array options;
    if (const Result<> ruled = apply_rules(data, change, options); !ruled) {
      return ruled.error().code != "refused"
                 ? ruled.error()
                 : file_refused(run.spec->message("manage.import_row", {{"row", row.number}}) +
                                ": " + ruled.error().message);
    }
    rows.push_back(change.encoded());
    // A new row's id is made up anew each time, and so is no part of what is confirmed.
    bound.push_back(row.was ? Value(Array{rows.back(), *row.was}) : Value(row.number));
    if (figures.size() < kMostRowsPreviewed) {
      figures.emplace_back(TRY(preview_of(titles, change, row.number, run.spec->business.locale)));
    }
  }
  if (rows.size() > figures.size()) {
    figures.emplace_back(Record{
        {"label", ""},
        {"value", run.spec->message("manage.more", {{"count", rows.size() - figures.size()}})}});
  }
  figures.insert(figures.begin(), mapped.begin(), mapped.end());
  add_remarks(run.spec->business.locale, run.spec->message("manage.import_conflict"),
              plan.report.conflicts, figures);
  add_remarks(run.spec->business.locale, run.spec->message("manage.import_note"), plan.report.notes,
              figures);
  bind_figures(figures, bound);
  Record words = counts_in(plan.report);
  words.set("file", file_name_in(run.args["file"].text()));
  return Record{{"summary", run.spec->message("manage.import_summary", words)},
                {"figures", figures},
                {"rows", rows},
                {"words", words},
                {"columns", plan.report.columns},
                {"baselines", Array(plan.baselines.begin(), plan.baselines.end())}};
}

}  // namespace decant
