// Writing what a managed write was confirmed to do.
#include "base/text.hpp"
#include "import/baseline.hpp"
#include "import/mapping.hpp"
#include "run/manage/managed.hpp"

namespace decant {
namespace {

Record arguments_in(const Value& change) {
  Record with = change["values"].record();
  if (change["id"].truthy()) {
    with.set("id", change["id"]);
  }
  return with;
}

/// The references were checked when the file was read, and may be to rows that come later in it.
Result<Value> save_import(DataHandle& data, const Value& checked) {
  for (const Value& change : checked["rows"].array()) {
    RowWriter writer = TRY(data.writer_of(*data.run().spec->entity(change["entity"].text())));
    if (change["action"] == Value("add")) {
      TRY(writer.insert(arguments_in(change)));
    } else {
      TRY(writer.update({{"id", change["id"]}}, change["values"].record()));
    }
  }
  for (const Value& cells : checked["baselines"].array()) {
    TRY(save_baselines(*TRY(data.writer_for("an import")), "VALUES ($1, $2, $3)", cells.array()));
  }
  TRY(checked["columns"].truthy()
          ? remember_columns(*TRY(data.writer_for("an import")),
                             *data.run().spec->entity(data.run().shape->managed->entity),
                             checked["columns"].record())
          : Result<>());
  const Record& words = checked["words"].record();
  return Record{{"added", words["added"]},
                {"changed", words["changed"]},
                {"_said", data.run().spec->message("manage.import_done", words)}};
}

Result<Value> save_rows(DataHandle& data, const Value& checked) {
  const Managed& managed = *data.run().shape->managed;
  Record words = checked["words"].record();
  const std::string action = words["action"].text();
  Strings ids;
  Value row;
  for (const Value& change : checked["rows"].array()) {
    ids.push_back(change["id"].text());
    if (action != "remove") {
      row = TRY(data.call(managed.entity + (action == "add" ? ".insert" : ".update"),
                          arguments_in(change)));
    }
  }
  if (action == "remove") {
    TRY(data.call(managed.entity + ".delete", {{"id", ids}}));
  }
  if (managed.verb >= Managed::Verb::edit_many) {
    return Record{{"ids", ids},
                  {"_said", data.run().spec->message("manage.done_to_several", words)}};
  }
  Record answer{{"id", ids[0]}};
  if (!row.is_null()) {
    answer = shown_part(row.record(), *data.run().spec, managed);
    words.set("title", TRY(titles_for(data).of(answer)));
  }
  answer.set("_said", data.run().spec->message("manage.done", words));
  return answer;
}

}  // namespace

Result<Value> save_managed_write(DataHandle& data, const Value& checked) {
  Result<Value> saved = data.run().shape->is(Managed::Verb::import) ? save_import(data, checked)
                                                                    : save_rows(data, checked);
  // What only the rows together show, such as two of them with one key, is the visitor's to mend.
  if (!saved && has(Strings{"conflict", "missing", "invalid"}, saved.error().code)) {
    return Error{"refused", capitalise(saved.error().message), saved.error().field};
  }
  return saved;
}

}  // namespace decant
