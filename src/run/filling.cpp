#include "run/filling.hpp"

#include "base/file_address.hpp"
#include "base/text.hpp"
#include "plan/drafts.hpp"
#include "rows/defaults.hpp"
#include "rows/files.hpp"
#include "spec/answer_size.hpp"
#include "spec/builtin.hpp"

namespace decant {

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

Titles Filler::titles() {
  Viewer viewer = identity_.viewer();
  viewer.reach = reach_of_references(spec_, shape_);
  return {connection_, spec_, viewer, shape_.reads};
}

Result<Value> Filler::default_for(const Field& field) {
  // Whoever sees only their own rows adds their own.
  const bool is_holder =
      shape_.is(Managed::Verb::add) &&
      split(spec_.entity(shape_.managed->entity)->only[identity_.persona].text() + ".", '.')[0] ==
          field.name;
  return is_holder ? viewers_own(connection_, spec_, field, identity_.viewer())
                   : fresh_value(connection_, spec_, field, identity_.viewer(), identity_.now);
}

/// An address is the visitor's own upload, or one that the row has. Staff may give any other URL.
Result<> Filler::check_uploads(const Field& field, const Value& addresses, const Filling& filling) {
  const Field* subject = subject_of(shape_);
  const Strings held = subject ? filling.scope[subject->name][field.name].texts() : Strings();
  Files files(connection_);
  for (const std::string& address : addresses.texts()) {
    const std::string id = upload_id(address);
    if (has(held, address) ||
        (id.empty() && shape_.for_staff && !shape_.is(Managed::Verb::import))) {
      continue;
    }
    const auto file = TRY(files.find(id));
    const Strings& kinds = field.type.accept;
    const bool is_taken =
        file && (kinds.empty() || has(kinds, lower(Path(file->name).extension().string())) ||
                 (has(kinds, "image") && names_picture(address)));
    if (!is_taken || file->visitor != identity_.visitor.id ||
        address != file_address(id, file->name) || file->size > field.type.most_bytes) {
      return Error{"invalid", spec_.message("file.not_uploaded", {{"field", field.label}}),
                   field.name};
    }
  }
  return {};
}

Result<> Filler::accept(const Field& field, const Value& given, Filling& filling) {
  const Locale& locale = spec_.business.locale;
  const bool refers = field.type.kind == Type::Kind::reference;
  const bool is_blank = given.is_null() || given == Value("");
  const Value usual = is_blank ? TRY(default_for(field)) : Value();
  Value value = refers && given[kFindMember].truthy()
                    ? given
                    : TRY(coerce(field, usual.is_null() ? given : usual, locale));
  if (value.is_null()) {
    return field.type.optional ? Result<>() : Error{"missing"};
  }
  Value shown = value;
  if (refers) {
    shown = TRY(rows_given(field, value, filling));
    Array ids;
    std::ranges::transform(shown.array(), std::back_inserter(ids),
                           [](const Value& row) { return row["id"]; });
    value = field.type.list ? Value(ids) : shown["id"];
  } else if (field.type.kind == Type::Kind::file) {
    TRY(check_uploads(field, value, filling));
    shown = display_field(field, value, locale);
  } else if (field.value_labels.contains(value.text())) {
    shown = field.label_of(value.text());
  }
  filling.args.set(field.name, value);
  filling.scope.set(field.name, shown);
  filling.draft.args.set(field.name, value);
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
    if (is_as_stored(field, given, filling)) {
      continue;
    }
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
  std::erase_if(filling.missing, [&](const std::string& name) {
    const std::string& unless = named(shape_.input, name)->unless;
    return !unless.empty() && !filling.draft.errors.contains(name) &&
           evaluate("$" + unless, filling.scope, spec_.business.locale).truthy();
  });
  TRY(shape_.is(Managed::Verb::edit) ? keep_changes(draft, filling) : Result<>());
  return filling;
}

}  // namespace decant
