#include "run/filling.hpp"

#include "base/text.hpp"
#include "language/messages.hpp"
#include "plan/drafts.hpp"
#include "spec/answer_size.hpp"
#include "spec/builtin.hpp"

namespace decant {

namespace {

constexpr int64_t kMostOptions = 50;

Form::Option option_of(const Record& row) {
  return {row["id"], row["_title"].truthy() ? row["_title"].text() : row["id"].text()};
}

bool has_value_among(const Form::Input& input) {
  return !input.options.empty() &&
         (!input.value.truthy() || input.error ||
          std::ranges::count(input.options, input.value, &Form::Option::value) > 0);
}

}  // namespace

void Filling::reject(const std::string& field, const std::string& message, const Record& earlier) {
  const Value given = args[field];
  draft.errors.set(field, message);
  if (!has(missing, field)) {
    missing.push_back(field);
  }
  if (!earlier[field].is_null() && earlier[field] != given) {
    draft.args.set(field, earlier[field]);
    args.set(field, earlier[field]);
  } else {
    draft.rejected.set(field, cut_short(given));
    draft.args.erase(field);
    args.erase(field);
  }
  scope.erase(field);
}

Filler::Filler(Connection& connection, const Spec& spec, const Identity& identity,
               const Shape& shape)
    : connection_(connection), spec_(spec), identity_(identity), shape_(shape) {}

Rows Filler::rows_of(const Field& field) {
  Viewer viewer = identity_.viewer();
  viewer.reach = reach_of_references(spec_, shape_);
  return {connection_, spec_, *spec_.entity(field.type.entity), viewer};
}

Result<bool> Filler::has_no_row_for(const Field& field) {
  return TRY(rows_of(field).list({.limit = 1})).empty();
}

Result<Value> Filler::row_named(const Field& field, const std::string& name, const Record& args) {
  if (auto row = TRY(rows_of(field).get(name))) {
    return *std::move(row);
  }
  for (const Form::Option& option : TRY(options_for(field, args))) {
    if (fold(option.label) == fold(name) || fold(option.value.text()) == fold(name)) {
      return row_named(field, option.value.text(), args);
    }
  }
  return Error{"invalid",
               message("form.no_choice", {{"field", field.label}, {"name", shorten(name, 40)}}),
               field.name};
}

Result<> Filler::accept(const Field& field, const Value& given, Filling& filling) {
  Value value = TRY(coerce(field, given, spec_.business.locale));
  Value shown = value;
  if (field.type.kind == Type::Kind::reference && value.is<std::string>()) {
    shown = TRY(row_named(field, value.text(), filling.args));
    value = shown["id"];
  } else if (field.type.kind == Type::Kind::reference && value.is<Array>()) {
    Array rows;
    Array ids;
    for (const std::string& name : value.strings()) {
      ids.push_back(rows.emplace_back(TRY(row_named(field, name, filling.args)))["id"]);
    }
    shown = rows;
    value = ids;
  }
  if (!value.is_null()) {
    filling.args.set(field.name, value);
    filling.scope.set(field.name, shown);
    filling.draft.args.set(field.name, value);
  }
  return {};
}

Result<Filling> Filler::fill(const Draft& draft, const Record& changes) {
  Filling filling{.draft = {.shape = shape_.name,
                            .token = draft.token,
                            .choices = draft.choices,
                            .agenda = draft.agenda,
                            .id = draft.id},
                  .changed = changes};
  for (const Field& field : shape_.input) {
    const Value& given =
        changes.contains(field.name) ? changes[field.name] : draft.args[field.name];
    if (const Result<> fits = check_answer_size(field, changes[field.name], identity_.staff);
        !fits) {
      filling.changed.set(field.name, "");
      filling.args.set(field.name, "");
      filling.reject(field.name, fits.error().message, draft.args);
      continue;
    }
    const Result<> accepted = accept(field, given, filling);
    if (accepted) {
      continue;
    }
    if (accepted.error().code == "missing") {
      filling.missing.push_back(field.name);
    } else if (accepted.error().code == "invalid") {
      filling.args.set(field.name, given);
      filling.reject(field.name, accepted.error().message, draft.args);
    } else {
      return accepted.error();
    }
  }
  return filling;
}

Result<std::vector<Form::Option>> Filler::options_among(const Field& field, const Strings& ids) {
  std::vector<Form::Option> options;
  for (const std::string& id : ids) {
    if (const auto row = TRY(rows_of(field).get(id))) {
      options.push_back(option_of(*row));
    }
  }
  return options;
}

Result<std::vector<Form::Option>> Filler::options_for(const Field& field, const Record& args) {
  std::vector<Form::Option> options;
  for (const std::string& value : field.type.values) {
    options.push_back({value, capitalise(name_as_words(value))});
  }
  if (field.type.kind != Type::Kind::reference || !has(shape_.reads, field.type.entity)) {
    return options;
  }
  Query query{.limit = kMostOptions + 1};
  for (const Field& other : shape_.input) {
    const Field* link = spec_.entity(field.type.entity)->link_to(other.type.entity);
    if (link && &other != &field && args[other.name].truthy()) {
      query.where.set(link->name, args[other.name]);
    }
  }
  const auto rows = TRY(rows_of(field).list(query));
  if (std::ssize(rows) <= kMostOptions) {
    for (const Record& row : rows) {
      options.push_back(option_of(row));
    }
  }
  return options;
}

Result<Form> Filler::form(const Filling& filling) {
  const Draft& draft = filling.draft;
  Form form{shape_.name, filling.prompt, draft.awaited};
  for (const Field& field : shape_.input) {
    const bool wanted = has(filling.missing, field.name);
    const Value* rejected = draft.rejected.find(field.name);
    const Value* narrowed = draft.choices.find(field.name);
    Form::Input input{.name = field.name,
                      .label = field.label,
                      .type = type_name(field.type),
                      .required = field.type.required() || narrowed,
                      .hidden = field.hidden && !wanted,
                      .value = rejected ? *rejected : filling.args[field.name],
                      .shown = spec_.business.locale.display(filling.scope[field.name]),
                      .example = field.example,
                      .autocomplete = field.autocomplete};
    if (const Value* error = draft.errors.find(field.name)) {
      input.error = error->text();
    }
    for (const Value& option : draft.choices[field.name].array()) {
      input.options.push_back({option["value"], option["label"].text()});
    }
    if (!has_value_among(input)) {
      input.options = TRY(options_for(field, filling.args));
    }
    form.fields.push_back(std::move(input));
  }
  return form;
}

}  // namespace decant
