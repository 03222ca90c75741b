// The small languages of a spec: types, references and predicates.
#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/expression.hpp"
#include "spec/predicate.hpp"
#include "spec/reading/reading.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/scratch.hpp"

namespace decant::fuzz {

namespace {

const std::vector<Locale>& locales() {
  static const std::vector<Locale> all{Locale(),
                                       must(Locale::make("de-DE", "EUR", "Europe/Berlin")),
                                       must(Locale::make("ja-JP", "JPY", "Asia/Tokyo"))};
  return all;
}

Value json_or_text(std::string_view input) {
  const Result<Value> json = parse_json(input);
  return json ? *json : Value(input);
}

/// Nothing if the declaration has a fault.
std::optional<Field> declared_field(std::string_view declaration, const Locale& locale) {
  static const Scratch folder;
  folder.write("field.json", declaration);
  Loading loading{.entity_names = {"product"}};
  loading.spec.business.locale = locale;
  const std::optional<Node> node = Node::read(folder.path(), "field.json", loading.faults);
  std::optional<Field> field = node ? std::optional(read_field(*node, loading)) : std::nullopt;
  for (const Fault& fault : loading.faults) {
    require(!fault.code.empty() && !fault.message.empty(), "a fault says what is wrong");
  }
  return loading.faults.empty() ? field : std::nullopt;
}

}  // namespace

void types(std::string_view input) {
  const Locale& locale = locales()[input.size() % locales().size()];
  const size_t tab = std::min(input.find('\t'), input.size());
  const std::optional<Field> field = declared_field(input.substr(0, tab), locale);
  if (!field) {
    return;
  }
  const Result<Value> value = coerce(*field, json_or_text(trim(input.substr(tab))), locale);
  if (!value) {
    require(value.error().code == "missing" || value.error().code == "invalid",
            "a refused value is missing or invalid");
    return;
  }
  locale.display(*value);
  // A form's answers are stored as JSON, and fitted again at each turn.
  const Result<Value> stored = parse_json(to_json(*value));
  require(stored && coerce(*field, *stored, locale), "a value that fitted fits again");
}

void references(std::string_view input) {
  static const Record scope = must(parse_json(R"({"name": "Zoë", "none": null, "zero": 0,
      "price": 7.5, "open": true, "stay": {"from": "2027-03-04", "to": "2027-03-07"},
      "cart": {"lines": [{"qty": 2, "title": "$name"}, {"qty": 1}]}})"))
                                  .record();
  const Value expression = json_or_text(input);
  const Strings names = names_used(expression);
  evaluate(expression, scope, [&](std::string_view path, const Value& value) {
    require(has(names, path.substr(0, path.find('.'))), "names_used lists every reference");
    return as_plain_text(value);
  });
  const std::string text = interpolate(input, scope, locales()[0]);
  require(!valid_utf8(input) || valid_utf8(text), "no character is cut");
  require(input.find_first_of("${") != input.npos || text == input, "plain text is left alone");
}

void predicates(std::string_view input) {
  const Result<Predicate> predicate = Predicate::parse(input);
  if (!predicate) {
    require(predicate.error().code == "bad_predicate", "a refusal is bad_predicate");
    return;
  }
  for (const bool answer : {false, true}) {
    const VisitorFacts facts{
        .identity = {{"email", answer ? Value("ann@example.com") : Value()}, {"staff", answer}},
        .trail_length = answer ? 3 : 0,
        .trail_has =
            [&](std::string_view name, std::optional<Millis> within) {
              require(has(predicate->trail_names(), name), "trail_names lists what is asked");
              require(!within || within->count() >= 0, "a span is not negative");
              return answer;
            },
        .owns =
            [&](std::string_view entity) {
              require(has(predicate->owned_entities(), entity), "owned_entities lists it too");
              return answer;
            }};
    require(predicate->holds(facts) || !predicate->always(), "what is always true holds");
  }
}

}  // namespace decant::fuzz
