// Which control suits each field of a form.
#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "html/views.hpp"
#include "language/messages.hpp"

namespace decant {

namespace {

constexpr size_t kMostRadios = 12;

/// A value as its control holds it, and as `coerce` reads it back.
std::string control_text(const Value& value) {
  if (value.is_null() || value.is<std::string>()) {
    return value.text();
  }
  return value.is<Money>() ? value.get<Money>()->decimal() : to_json(value);
}

std::vector<Form::Option> choices_of(const Form::Input& input) {
  if (input.type == "boolean" && input.options.empty()) {
    return {{true, message("form.yes")}, {false, message("form.no")}};
  }
  return input.options;
}

/// The name of the section in field.mustache that draws it.
const char* control_of(const Form::Input& input, const Type& type, size_t choices) {
  if (choices > 0 && type.list) {
    return "checkboxes";
  }
  if (choices > 0) {
    const bool answered = input.required || !input.value.is_null();
    return answered && choices <= kMostRadios && input.autocomplete.empty() ? "radios" : "select";
  }
  if (type.kind == Type::Kind::reference && !input.shown.empty() && !input.error) {
    return "settled";
  }
  if (input.type == "daterange") {
    return "range";
  }
  return type.list || has(Strings{"text", "json", "record"}, input.type) ? "textarea" : "input";
}

Record input_attributes(const Form::Input& input, const Type& type) {
  const bool native = has(Strings{"email", "date", "time"}, input.type);
  const bool whole = input.type == "int";
  const bool decimal = input.type == "money" || input.type == "number";
  return {{"type", native  ? input.type
                   : whole ? "number"
                           : "text"},
          {"inputmode", decimal               ? "decimal"
                        : input.type == "url" ? "url"
                                              : ""},
          {"min", whole ? type.min : Value()},
          {"max", whole ? type.max : Value()}};
}

Record field_view(const Form& form, const Form::Input& input, const Type& type, bool focus) {
  const std::vector<Form::Option> choices = choices_of(input);
  const bool awaited = focus && input.name == form.awaited;
  const std::string id = fmt::format("field-{}-{}", form.shape, input.name);
  const bool is_json = input.type == "json" || input.type == "record";
  const std::string text =
      type.list && !is_json
          ? join(Value(view_each(input.value.array(), control_text)).strings(), "\n")
          : control_text(input.value);
  Record view{
      {"id", id},
      {"name", input.name},
      {"key", "args." + input.name +
                  (is_json     ? "{}"
                   : type.list ? "[]"
                               : "")},
      {"label", input.label},
      {"required", input.required},
      {"optional", !input.required && type.fallback.is_null() && input.name != form.awaited},
      {"value", text},
      {"from", input.value["from"]},
      {"to", input.value["to"]},
      {"shown", input.shown},
      {"error", input.error.value_or("")},
      {"example", input.example},
      {"autocomplete", input.autocomplete},
      {"focus", awaited},
      {control_of(input, type, choices.size()), true}};
  view.merge(input_attributes(input, type));
  view.set("options", view_each(choices, [&](const Form::Option& option) {
             const bool chosen =
                 option.value == input.value || has(input.value.array(), option.value);
             return Record{{"value", control_text(option.value)},
                           {"label", option.label},
                           {"chosen", chosen},
                           {"focus", awaited && &option == choices.data()}};
           }));
  return view;
}

}  // namespace

Record form_view(const Spec& spec, const Form& form, bool focus) {
  const Shape* shape = spec.shape(form.shape);
  Array fields;
  for (const Form::Input& input : form.fields) {
    const Field* declared = shape ? named(shape->input, input.name) : nullptr;
    const bool no_choice = !input.required && input.value.is_null() && input.options.size() == 1;
    // The draft keeps what is hidden, so the page need not carry it.
    if (!input.hidden && !no_choice) {
      fields.emplace_back(field_view(form, input, declared ? declared->type : Type(), focus));
    }
  }
  const bool said_at_field = std::ranges::any_of(form.fields, [&](const Form::Input& input) {
    return input.error && form.prompt.starts_with(*input.error);
  });
  return {{"shape", form.shape},
          {"writes", shape && shape->effect == Effect::write},
          {"prompt", said_at_field ? "" : form.prompt},
          {"fields", fields}};
}

}  // namespace decant
