// Which control suits each field of a form.
#include <fmt/core.h>

#include <algorithm>

#include "base/file_address.hpp"
#include "base/html_text.hpp"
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

std::vector<Form::Option> choices_of(const Locale& locale, const Form::Input& input) {
  if (input.type == "boolean" && input.options.empty()) {
    return {{true, message(locale, "form.yes")}, {false, message(locale, "form.no")}};
  }
  return input.options;
}

/// The name of the section in field.mustache that draws it.
const char* control_of(const Form::Input& input, const Type& type, size_t choices, bool can_clear) {
  if (type.kind == Type::Kind::file) {
    return "upload";
  }
  if (input.searchable) {
    return "lookup";
  }
  if (choices > 0 && type.list) {
    return "checkboxes";
  }
  if (choices > 0) {
    const bool answered = input.required || (!input.value.is_null() && !can_clear);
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

/// On the business's clock, and to the second only if it has seconds.
std::string wall_time_text(Instant instant, const Locale& locale) {
  const auto seconds =
      std::chrono::floor<std::chrono::seconds>(instant.time_since_epoch()).count() % 60;
  return date_text(locale.date_at(instant)) + "T" + time_text(locale.time_at(instant)) +
         (seconds > 0 ? fmt::format(":{:02}", seconds) : "");
}

Record input_attributes(const Form::Input& input, const Type& type) {
  const bool native = has(Strings{"email", "date", "time"}, input.type);
  const bool whole = input.type == "int";
  const bool decimal = input.type == "money" || input.type == "number";
  return {{"type", input.type == "timestamp" ? "datetime-local"
                   : input.example.starts_with('#') && input.example.size() == sizeof "#rrggbb" - 1
                       ? "color"
                   : native ? input.type
                   : whole  ? "number"
                            : "text"},
          {"inputmode", decimal               ? "decimal"
                        : input.type == "url" ? "url"
                                              : ""},
          {"min", whole ? type.min : Value()},
          {"max", whole ? type.max : Value()}};
}

}  // namespace

Record field_view(const Form& form, const Form::Input& input, const Shape* shape, bool focus,
                  const Locale& locale) {
  const Field* declared = shape ? named(shape->input, input.name) : nullptr;
  const Type type = declared ? declared->type : Type();
  const bool is_filter = shape && (shape->layout != Layout::rows || form.shape != shape->name);
  const bool can_clear = type.optional && (is_filter || shape->managed);
  const auto instant =
      input.type == "timestamp" ? parse_timestamp(input.value.text()) : std::nullopt;
  const std::vector<Form::Option> choices = choices_of(locale, input);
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
      {"optional", !is_filter && !input.required && type.fresh == Type::Fresh::none &&
                       !(shape && shape->is(Managed::Verb::edit_many)) && type.fallback.is_null() &&
                       input.name != form.awaited},
      {"value", instant ? wall_time_text(*instant, locale)
                : is_json && !input.value.is_null() && !input.error ? to_json(input.value)
                                                                    : text},
      {"several", type.list},
      {"accept", join(input.accept, ",")},
      {"most", type.most_bytes},
      {"blank", is_filter                                      ? message(locale, "table.any")
                : shape && shape->is(Managed::Verb::edit_many) ? message(locale, "manage.unchanged")
                : can_clear ? capitalise(message(locale, "manage.nothing"))
                            : message(locale, "form.choose")},
      {"clears", can_clear},
      {"from", input.value["from"]},
      {"to", input.value["to"]},
      {"shown", input.shown},
      {"error", input.error.value_or("")},
      {"example", input.example},
      {"autocomplete", input.autocomplete},
      {"focus", awaited},
      {control_of(input, type, choices.size(), can_clear), true}};
  view.merge(input_attributes(input, type));
  if (view["type"] == Value("color") && text.empty()) {
    view.set("value", input.example);
  }
  view.set("lines", std::clamp<size_t>(text.size() / 40, 2, 16));
  view.set("options", view_each(choices, [&](const Form::Option& option) {
             const bool chosen =
                 option.value == input.value || has(input.value.array(), option.value);
             return Record{
                 {"value", control_text(option.value)},
                 {"label", option.label},
                 {"chosen", chosen},
                 {"link", type.kind == Type::Kind::file ? safe_url(option.value.text()) : ""},
                 {"thumbnail", type.kind == Type::Kind::file && names_picture(option.value.text())
                                   ? picture_view(option.value.text(), kPictureWidths[0])["image"]
                                   : ""},
                 {"focus", awaited && &option == choices.data()}};
           }));
  return view;
}

Record form_view(const Spec& spec, const Form& form, bool focus) {
  const Shape* shape = spec.shape(form.shape);
  Array fields;
  for (const Form::Input& input : form.fields) {
    const bool no_choice = !(shape && shape->managed) && !input.searchable && !input.required &&
                           input.value.is_null() && input.options.size() == 1;
    // The draft keeps what is hidden, so the page need not carry it.
    if (!input.hidden && !no_choice) {
      fields.emplace_back(field_view(form, input, shape, focus, spec.business.locale));
    }
  }
  const bool said_at_field = std::ranges::any_of(form.fields, [&](const Form::Input& input) {
    return input.error && form.prompt.starts_with(*input.error);
  });
  return {{"shape", form.shape},
          {"writes", shape && shape->effect == Effect::write},
          {"prompt", said_at_field ? "" : form.prompt},
          {"uploads", std::ranges::any_of(
                          fields, [](const Value& field) { return field["upload"].truthy(); })},
          {"fields", fields}};
}

}  // namespace decant
