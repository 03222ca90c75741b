#include "spec/type.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/json.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "language/messages.hpp"

namespace decant {

namespace {

using Kind = Type::Kind;

/// What is wrong with a value, to follow the field's label.
Error unfit(std::string why) {
  return {"invalid", std::move(why)};
}

/// A number as a plain decimal. From a form it may carry the locale's decimal mark.
std::string decimal_of(const Value& given, const Locale& locale) {
  if (const auto* money = given.get<Money>()) {
    return money->decimal();
  }
  if (given.is<double>()) {
    return fmt::format("{}", given.number());
  }
  std::string text = given.is<int64_t>() ? to_json(given) : std::string(trim(given.text()));
  if (const size_t mark = text.find(locale.decimal_mark()); mark != std::string::npos) {
    text.replace(mark, locale.decimal_mark().size(), ".");
  }
  return text;
}

Result<Value> as_number(Kind kind, const Value& given, const Locale& locale) {
  const std::string decimal = decimal_of(given, locale);
  if (kind == Kind::money) {
    const auto money = Money::parse(decimal, locale.money_digits());
    return money ? Result<Value>(*money) : unfit(message(locale, "value.money"));
  }
  if (const auto whole = parse_integer(decimal)) {
    return *whole;
  }
  char* end = nullptr;
  const double number = std::strtod(decimal.c_str(), &end);
  if (kind == Kind::integer || decimal.empty() || *end != '\0' || !std::isfinite(number)) {
    return unfit(kind == Kind::integer ? message(locale, "value.whole")
                                       : message(locale, "value.number"));
  }
  return number;
}

Result<Value> as_boolean(const Locale& locale, const Value& given) {
  const std::string word = given.is<std::string>() ? lower(trim(given.text())) : to_json(given);
  if (has(Strings{"true", "yes", "on", "1"}, word)) {
    return true;
  }
  return has(Strings{"false", "no", "off", "0"}, word) ? Result<Value>(false)
                                                       : unfit(message(locale, "value.flag"));
}

Result<Value> as_range(const Locale& locale, const Value& given) {
  const Strings ends = given.is<std::string>() ? split(given.text(), '/')
                                               : Strings{given["from"].text(), given["to"].text()};
  const auto from = ends.size() == 2 ? parse_date(trim(ends[0])) : std::nullopt;
  const auto to = from ? parse_date(trim(ends[1])) : std::nullopt;
  if (!to || *to <= *from) {
    return unfit(message(locale, "value.range"));
  }
  return Record{{"from", date_text(*from)}, {"to", date_text(*to)}};
}

Result<Value> as_choice(const Locale& locale, const Field& field, const std::string& text) {
  for (const std::string& value : field.type.values) {
    if (value == text) {
      return value;
    }
  }
  for (const std::string& value : field.type.values) {
    if (fold(value) == fold(text) || has(field.synonyms[value].strings(), lower(text))) {
      return value;
    }
  }
  return unfit(message(locale, "value.choice", {{"values", join(field.type.values, ", ")}}));
}

Result<Value> matching(const std::string& text, std::string_view pattern,
                       const std::string& otherwise) {
  const Result<bool> matched = matches_pattern(text, pattern);
  return matched && *matched ? Result<Value>(text) : unfit(otherwise);
}

/// With no zone, as a form's control gives it, a time is the business's.
std::optional<Instant> instant_in(const std::string& text, const Locale& locale) {
  if (const auto zoned = parse_timestamp(text)) {
    return zoned;
  }
  const auto wall = parse_timestamp(text + (std::ranges::count(text, ':') == 1 ? ":00Z" : "Z"));
  if (!wall) {
    return std::nullopt;
  }
  const Date day = std::chrono::floor<std::chrono::days>(*wall);
  const auto time = std::chrono::floor<TimeOfDay>(*wall - day);
  return locale.instant_of(day, time) + (*wall - day - time);
}

Result<Value> as_text(const Field& field, const Value& given, const Locale& locale) {
  if (!given.is<std::string>() && !given.is_number()) {
    return unfit(message(locale, "value.text"));
  }
  std::string text(given.is_number() ? decimal_of(given, locale) : trim(given.text()));
  if (!valid_utf8(text) || text.find('\0') != std::string::npos) {
    return unfit(message(locale, "value.characters"));
  }
  if (field.type.kind != Kind::text) {
    text = one_line(std::move(text));
  }
  switch (field.type.kind) {
    case Kind::email:
      return matching(lower(text),
                      R"([^\s\p{C}@<>(),;:"\\]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24})",
                      message(locale, "value.email"));
    case Kind::file:
    case Kind::url:
      return matching(text, R"((?i:https?://|/)[^\p{C}]*+)", message(locale, "value.url"));
    case Kind::date:
      return parse_date(text) ? Result<Value>(text) : unfit(message(locale, "value.date"));
    case Kind::time: {
      const auto time = parse_time(text);
      return time ? Result<Value>(time_text(*time)) : unfit(message(locale, "value.time"));
    }
    case Kind::timestamp: {
      const auto instant = instant_in(text, locale);
      return instant ? Result<Value>(timestamp_text(*instant))
                     : unfit(message(locale, "value.timestamp"));
    }
    case Kind::choice:
      return as_choice(locale, field, text);
    default:
      return field.type.pattern.empty()
                 ? Result<Value>(text)
                 : matching(text, field.type.pattern, message(locale, "value.pattern"));
  }
}

Result<Value> as_kind(const Field& field, const Value& given, const Locale& locale) {
  switch (field.type.kind) {
    case Kind::integer:
    case Kind::number:
    case Kind::money:
      return as_number(field.type.kind, given, locale);
    case Kind::boolean:
      return as_boolean(locale, given);
    case Kind::daterange:
      return as_range(locale, given);
    case Kind::json:
      return given;
    case Kind::record:
      if (!given.is<Record>()) {
        return unfit(message(locale, "value.record"));
      }
      return TRY(coerce_all(field.type.fields, given.record(), locale));
    case Kind::id:
    case Kind::reference:
      return as_text(field, given.is<Record>() ? given["id"] : given, locale);
    default:
      return as_text(field, given, locale);
  }
}

Result<Value> as_one(const Field& field, const Value& given, const Locale& locale) {
  Value value = TRY(as_kind(field, given, locale));
  const Type& type = field.type;
  const bool is_text = value.is<std::string>();
  const double size =
      is_text ? static_cast<double>(count_characters(value.text())) : value.number();
  const auto past = [&](const char* name, const Value& bound) {
    return unfit(message(locale, name, {{"bound", locale.display(bound)}}));
  };
  if (type.min.is_number() && size < type.min.number()) {
    return past(is_text ? "value.shortest" : "value.least", type.min);
  }
  if (type.max.is_number() && size > type.max.number()) {
    return past(is_text ? "value.longest" : "value.most", type.max);
  }
  return value;
}

Result<Value> as_whole(const Field& field, const Value& given, const Locale& locale) {
  const bool filters = !field.facet.empty();
  if (filters && given.record().contains("not")) {
    return Record{{"not", TRY(as_whole(field, given["not"], locale))}};
  }
  if (!field.type.list && !(filters && given.is<Array>())) {
    return as_one(field, given, locale);
  }
  Array items;
  for (const Value& item : given.is<Array>() ? given.array() : Array(1, given)) {
    items.push_back(TRY(as_one(field, item, locale)));
  }
  return items;
}

}  // namespace

bool Field::may_change(const Value& was, const Value& to) const {
  return changes.empty() || was.is_null() || has(changes[was.text()].array(), to);
}

std::string Field::label_of(const std::string& value) const {
  if (value_words.contains(value)) {
    return value_words[value].text();
  }
  if (value_labels.contains(value)) {
    return value_labels[value].text();
  }
  return capitalise(value) == value ? value : capitalise(name_as_words(value));
}

std::string type_name(const Type& type) {
  return type.kind == Kind::reference ? type.entity
                                      : std::string(kTypeNames.at(static_cast<size_t>(type.kind)));
}

std::string one_line(std::string text) {
  if (std::ranges::any_of(text, [](char c) { return c < ' ' || c > '~'; })) {
    for (const char* line_break :
         {"\r\n", "\n", "\r", "\v", "\f", "\xC2\x85", "\u2028", "\u2029"}) {
      replace_each(text, line_break, " ");
    }
  }
  return text;
}

Result<Value> coerce(const Field& field, const Value& given, const Locale& locale) {
  const auto failure = [&](const char* code, const std::string& why) {
    const std::string example = field.example.empty() ? ""
                                                      : " " + message(locale, "value.example",
                                                                      {{"example", field.example}});
    return Error{code,
                 message(locale, "value.unfit", {{"field", field.label}, {"why", why}}) + example,
                 field.name};
  };
  if (given.is_null() || (given.is<std::string>() && trim(given.text()).empty())) {
    return field.type.required()
               ? Result<Value>(failure("missing", message(locale, "value.needed")))
               : field.type.fallback;
  }
  if (field.type.kind == Kind::file && given[kRefusedUpload].truthy()) {
    return Error{"invalid", given[kRefusedUpload].text(), field.name};
  }
  Result<Value> value = as_whole(field, given, locale);
  if (!value && !value.error().field.empty()) {
    return Error{"invalid", field.label + ": " + value.error().message, field.name};
  }
  return value ? std::move(value) : failure("invalid", value.error().message);
}

Result<Record> coerce_all(const std::vector<Field>& fields, const Record& given,
                          const Locale& locale) {
  Record values;
  for (const Field& field : fields) {
    if (Value value = TRY(coerce(field, given[field.name], locale)); !value.is_null()) {
      values.set(field.name, std::move(value));
    }
  }
  return values;
}

}  // namespace decant
