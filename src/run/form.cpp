// A shape's input as a form, with the answers so far.
#include "base/file_address.hpp"
#include "base/text.hpp"
#include "run/filling.hpp"
#include "spec/translation/translated.hpp"

namespace decant {
namespace {

bool has_value_among(const Form::Input& input) {
  return !input.options.empty() &&
         (!input.value.truthy() || input.error ||
          std::ranges::count(input.options, input.value, &Form::Option::value) > 0);
}

void add_listed(const Value& listed, std::vector<Form::Option>& options) {
  for (const Value& option : listed.array()) {
    if (std::ranges::count(options, option["value"], &Form::Option::value) == 0) {
      options.push_back({option["value"], option["label"].text()});
    }
  }
}

Strings accepted_types(const Type& type) {
  Strings accept;
  for (const std::string& kind : type.accept) {
    const Strings types = kind == "image"
                              ? Strings{"image/jpeg", "image/png", "image/webp", "image/gif"}
                              : Strings{kind};
    accept.insert(accept.end(), types.begin(), types.end());
  }
  return accept;
}

}  // namespace

Result<> Filler::add_options(const Field& field, const Filling& filling, Form::Input& input) {
  if (field.type.kind == Type::Kind::file) {
    for (const std::string& address : input.value.texts()) {
      input.options.push_back({address, file_name_in(address)});
    }
    input.accept = accepted_types(field.type);
    Strings kinds = field.type.accept;
    std::ranges::replace(kinds, std::string("image"), spec_.message("file.pictures"));
    input.example = capitalise(spec_.message(
        "file.limits", {{"kinds", kinds.empty() ? spec_.message("file.any") : join(kinds, ", ")},
                        {"size", spec_.business.locale.display(
                                     static_cast<double>(field.type.most_bytes) / kMegabyte)}}));
    return {};
  }
  const bool is_subject = &field == subject_of(shape_);
  const bool is_given = !has(filling.missing, field.name) && input.value.truthy();
  if (shape_.managed && is_subject && is_given) {
    return {};
  }
  add_listed(filling.draft.choices[field.name], input.options);
  if (has_value_among(input)) {
    return {};
  }
  input.options = TRY(options_for(field, filling.args));
  if (input.options.empty() && is_searchable(field) &&
      !(is_given && (is_subject || !shape_.for_staff)) && !TRY(has_no_row_for(field))) {
    input.searchable = true;
    input.options = TRY(options_among(field, input.value.texts()));
    add_listed(filling.found[field.name], input.options);
  }
  if (shape_.is(Managed::Verb::edit)) {
    const Value& was = filling.scope["id"][field.name];
    std::erase_if(input.options, [&](const Form::Option& option) {
      return option.value != was && !field.may_change(was, option.value);
    });
  }
  return {};
}

Result<Form::Input> Filler::input_for(const Field& field, const Filling& filling) {
  const Draft& draft = filling.draft;
  const Value* rejected = draft.rejected.find(field.name);
  // A search and an upload are not shown again: what the field held before them is.
  if (rejected && (field.type.kind == Type::Kind::file || (*rejected)[kFindMember].truthy())) {
    rejected = nullptr;
  }
  const Locale& locale = spec_.business.locale;
  const Value& held = filling.scope[field.name];
  Form::Input input{
      .name = field.name,
      .label = field.label,
      .type = type_name(field.type),
      .required = field.type.required() || draft.choices.contains(field.name),
      .hidden = field.hidden && !has(filling.missing, field.name),
      .value = rejected ? *rejected : filling.args[field.name],
      .shown = locale.display(shape_.managed ? held : rows_in_language(held, spec_, locale)),
      .example = field.example,
      .autocomplete = field.autocomplete};
  if (const Value* error = draft.errors.find(field.name)) {
    input.error = error->text();
  }
  if (shape_.is(Managed::Verb::edit) && field.name != "id") {
    const Value& row = filling.scope["id"];
    input.hidden = input.hidden || row.is_null();
    input.required =
        !named(spec_.entity(shape_.managed->entity)->fields, field.name)->type.optional;
    if (!rejected && !filling.args.contains(field.name)) {
      input.value = row[field.name];
      input.shown = TRY(titles().display(field, input.value));
    }
  }
  // The browser's own name and address are no answer about somebody else.
  input.autocomplete = shape_.managed && shape_.for_staff ? "" : input.autocomplete;
  TRY(add_options(field, filling, input));
  return input;
}

Result<Form> Filler::form(const Filling& filling) {
  Form form{shape_.name, filling.prompt, filling.draft.awaited};
  for (const Field& field : shape_.input) {
    form.fields.push_back(TRY(input_for(field, filling)));
  }
  return form;
}

}  // namespace decant
