// A field's declaration: "int=1", a nested record, or the long form.
#include <fmt/core.h>

#include <cmath>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

constexpr int64_t kUsualMegabytes = 10;

std::string usual_example(const Type& type, const Locale& locale) {
  switch (type.kind) {
    case Type::Kind::integer:
      return type.min.is_number() && type.min.number() > 2 ? locale.display(type.min) : "2";
    case Type::Kind::number:
      return "2" + locale.decimal_mark() + "5";
    case Type::Kind::money:
      return locale.money_digits() == 0 ? "20" : "19" + locale.decimal_mark() + "50";
    case Type::Kind::email:
      return "you@example.com";
    case Type::Kind::url:
      return "https://example.com";
    case Type::Kind::date:
      return "2030-03-04";
    case Type::Kind::daterange:
      return "2030-03-04/2030-03-07";
    case Type::Kind::time:
      return "14:30";
    case Type::Kind::timestamp:
      return "2030-03-04T14:30:00Z";
    default:
      return {};
  }
}

/// Reads "name[]?=default", and leaves the default as text.
Type read_short_type(const Node& node, const Loading& loading) {
  Type type;
  const std::string whole = node.text("string");
  std::string_view name = trim(std::string_view(whole).substr(0, whole.find('=')));
  if (whole.find('=') != std::string::npos) {
    type.fallback = trim(std::string_view(whole).substr(whole.find('=') + 1));
  }
  type.optional = name.ends_with('?');
  name.remove_suffix(type.optional ? 1 : 0);
  type.list = name.ends_with("[]");
  name.remove_suffix(type.list ? 2 : 0);

  Strings known(kTypeNames.begin(), kTypeNames.begin() + static_cast<int>(Type::Kind::reference));
  if (has(loading.entity_names, "file")) {
    std::ranges::replace(known, std::string("file"), std::string("string"));
  }
  if (name.starts_with("enum:")) {
    type.kind = Type::Kind::choice;
    for (const std::string& value : split(name.substr(5), '|')) {
      type.values.emplace_back(trim(value));
    }
  } else if (const auto found = std::ranges::find(known, name); found != known.end()) {
    type.kind = static_cast<Type::Kind>(found - known.begin());
  } else if (has(loading.entity_names, name)) {
    type.kind = Type::Kind::reference;
    type.entity = name;
  } else {
    std::ranges::copy(loading.entity_names, std::back_inserter(known));
    node.fault("unknown_type", fmt::format("there is no type or entity \"{}\"", name),
               suggest_among(name, known));
  }
  return type;
}

Type read_type(const Node& node, const Loading& loading) {
  if (node.is_array() && node.items().size() == 1) {
    Type type = read_type(node.items()[0], loading);
    type.list = true;
    return type;
  }
  if (node.is_object()) {
    return {.kind = Type::Kind::record, .fields = read_fields(node, loading)};
  }
  return read_short_type(node, loading);
}

Derivation read_derivation(const Node& node) {
  const Strings kinds{"min", "max", "sum", "count", "list"};
  const std::string text = node.text();
  const size_t open = text.find('(');
  const std::string name = text.substr(0, open);
  const bool compares = name == "min_by" || name == "max_by";
  const auto kind = std::ranges::find(kinds, compares ? name.substr(0, 3) : name);
  const Strings given = split(text.substr(open + 1, text.size() - open - 2), ',');
  const Strings path = split(given.empty() ? "" : trim(given[0]), '.');
  const Strings by = split(given.size() == 2 ? trim(given[1]) : "", '.');
  const bool complete =
      compares ? by.size() == 2 && path.size() == 2 && by[0] == path[0] : given.size() == 1;
  if (kind == kinds.end() || !text.ends_with(')') || !complete) {
    node.fault("bad_derivation", fmt::format("\"{}\" is not a way to work a field out", text),
               "write min, max, sum, count or list of a child's field, as \"min(child.field)\", "
               "or \"min_by(child.field, child.other)\"");
    return {};
  }
  return {static_cast<Derivation::Kind>(kind - kinds.begin() + 1), path.empty() ? "" : path[0],
          path.size() > 1 ? path[1] : "id", compares ? by[1] : ""};
}

OnDelete read_on_delete(const Node& node, const Type& type) {
  const auto chosen =
      static_cast<OnDelete>(node.choice({"refuse", "cascade", "clear"}).value_or(0));
  if (type.kind != Type::Kind::reference) {
    node.fault("bad_type", "only a reference can have \"onDelete\"", "make its type an entity");
  } else if (chosen == OnDelete::clear && !type.optional) {
    node.fault("bad_type", "a required reference cannot be cleared", "add ? to its type");
  }
  return chosen;
}

Value read_bound(const Node& node) {
  if (node && !node.value().is_number()) {
    node.fault("wrong_kind", fmt::format("\"{}\" is not a number", node.name()), "make it one");
  }
  return node.value();
}

void read_file_limits(const Node& node, Type& type) {
  constexpr double kMostMegabytes = 50;
  for (const char* key : {"accept", "megabytes"}) {
    if (node[key] && type.kind != Type::Kind::file) {
      node[key].fault("bad_type", fmt::format("only a file can have \"{}\"", key),
                      "make its type \"file\"");
    }
  }
  for (const Node& kind : node["accept"].items()) {
    const std::string given = lower(kind.text());
    if (has(given, '/') || given.empty()) {
      kind.fault("bad_type", "this is not a kind of file",
                 R"(write "image", or an ending such as ".pdf")");
    }
    type.accept.push_back(given == "image" || given.starts_with('.') ? given : "." + given);
  }
  const double megabytes = read_bound(node["megabytes"]).number();
  if (node["megabytes"] && (megabytes <= 0 || megabytes > kMostMegabytes)) {
    node["megabytes"].fault("bad_type", "\"megabytes\" is out of range",
                            fmt::format("write a number above 0 and at most {}", kMostMegabytes));
  } else {
    type.most_bytes = std::llround(megabytes * kMegabyte);
  }
}

void read_state_changes(const Node& node, Field& field) {
  if (node && (field.type.kind != Type::Kind::choice || field.type.list)) {
    node.fault("bad_type", "only an enum can have \"changes\"",
               "list its states: \"enum:open|done\"");
    return;
  }
  node.expect_keys(field.type.values);
  for (const Node& from : node.members()) {
    for (const Node& to : from.items()) {
      to.names_one_of(field.type.values, "value");
    }
    field.changes.set(from.name(), from.texts());
  }
}

Type::Fresh fresh_default(const Type& type) {
  using enum Type::Kind;
  const std::string word = type.list ? "" : type.fallback.text();
  if (word == "today" && type.kind == date) {
    return Type::Fresh::today;
  }
  if (word == "now" && (type.kind == timestamp || type.kind == time)) {
    return Type::Fresh::now;
  }
  if (word == "me" && (type.kind == email || type.entity == kColleague)) {
    return Type::Fresh::visitor;
  }
  if (word == "next" && type.kind == integer) {
    return Type::Fresh::next;
  }
  return type.wording.empty() ? Type::Fresh::none : Type::Fresh::worded;
}

void read_long_form(const Node& node, Field& field) {
  node.expect_keys({"type",    "min",    "max",       "values",       "default",
                    "pattern", "label",  "example",   "autocomplete", "synonyms",
                    "aliases", "facet",  "searches",  "hidden",       "remember",
                    "from",    "was",    "onDelete",  "markdown",     "template",
                    "changes", "accept", "megabytes", "unless",       "asks"});
  Type& type = field.type;
  type.min = read_bound(node["min"]);
  type.max = read_bound(node["max"]);
  type.pattern = node["pattern"].text();
  if (const auto tried = matches_pattern("", type.pattern); !tried) {
    node["pattern"].fault("bad_pattern", tried.error().message, "write a regular expression");
  }
  if (node["default"]) {
    type.fallback = node["default"].value();
  }
  const Node words = node["values"].is_object() ? node["values"] : node["synonyms"];
  for (const Node& value : words.members()) {
    field.synonyms.set(value.name(), value.texts());
  }
  if (node["values"]) {
    type.kind = Type::Kind::choice;
    type.values = node["values"].is_object() ? Strings() : node["values"].texts();
    for (const Node& value : node["values"].is_object() ? words.members() : std::vector<Node>()) {
      type.values.push_back(value.name());
    }
  }
  field.label = node["label"].text(field.label);
  field.asks = node["asks"].text();
  field.doc = node["doc"].text();
  field.example = node["example"].text();
  field.autocomplete = node["autocomplete"].text();
  field.aliases = node["aliases"].texts();
  field.facet = node["facet"].text();
  field.searches = node["searches"].text();
  field.hidden = node["hidden"].flag();
  field.remember = node["remember"].flag();
  field.unless = node["unless"].text();
  field.markdown = node["markdown"].flag();
  if (field.markdown && (type.kind != Type::Kind::text || type.list)) {
    node["markdown"].fault("bad_type", "only a text can be Markdown", "make its type \"text\"");
  }
  field.was = node["was"].text();
  type.wording = node["template"].text();
  read_file_limits(node, type);
  read_state_changes(node["changes"], field);
  if (node["from"]) {
    field.from = read_derivation(node["from"]);
    type.optional = true;
  }
  if (node["onDelete"]) {
    field.on_delete = read_on_delete(node["onDelete"], type);
  }
}

}  // namespace

void check_identifier(const Node& node) {
  const Result<bool> plain = matches_pattern(node.name(), "[A-Za-z][A-Za-z0-9_]{0,47}");
  if (!plain || !*plain) {
    node.fault("bad_name", fmt::format("\"{}\" cannot be a name here", node.name()),
               "use up to 48 letters, digits and _, starting with a letter");
  }
}

Field read_field(const Node& node, const Loading& loading) {
  const Locale& locale = loading.spec.business.locale;
  const bool long_form = static_cast<bool>(node["type"]);
  Field field{.name = node.name(),
              .type = read_type(long_form ? node["type"] : node, loading),
              .label = capitalise(name_as_words(node.name()))};
  if (long_form) {
    read_long_form(node, field);
  }
  Type& type = field.type;
  if (type.kind == Type::Kind::choice && (type.values.empty() || has(type.values, ""))) {
    node.fault("bad_type", fmt::format("the enum \"{}\" lacks a value", field.name),
               "list them: \"enum:small|large\"");
  }
  type.fresh = fresh_default(type);
  if (type.kind == Type::Kind::file && type.most_bytes == 0) {
    type.most_bytes = kUsualMegabytes * kMegabyte;
  }
  if (type.fresh != Type::Fresh::none) {
    type.fallback = {};
  } else if (!type.fallback.is_null()) {
    const Value given = type.list && type.fallback == Value("[]") ? Array() : type.fallback;
    const Result<Value> fallback = coerce(field, given, locale);
    if (!fallback) {
      node.fault("bad_default", "the default does not fit: " + fallback.error().message,
                 "give a default of the field's type");
    }
    type.fallback = fallback ? *fallback : Value();
  }
  if (field.example.empty()) {
    field.example = usual_example(type, locale);
  }
  return field;
}

std::vector<Field> read_fields(const Node& node, const Loading& loading) {
  std::vector<Field> fields;
  for (const Node& member : node.members()) {
    check_identifier(member);
    fields.push_back(read_field(member, loading));
  }
  return fields;
}

}  // namespace decant
