// The words that narrow or sort a managed list by its numbers and days.
#include <cmath>

#include "base/text.hpp"
#include "resolve/managed_fields.hpp"
#include "resolve/spans.hpp"
#include "spec/builtin.hpp"

namespace decant {
namespace {

Value bound_value(const Field& field, const Amount& amount, bool is_strict, const Locale& locale) {
  const int step = !is_strict ? 0 : amount.bound == Amount::Bound::at_least ? 1 : -1;
  if (field.type.kind == Type::Kind::money) {
    return Money{std::llround(amount.value * std::pow(10, locale.money_digits())) + step,
                 locale.money_digits()};
  }
  return field.type.kind == Type::Kind::integer ? Value(std::llround(amount.value) + step)
                                                : Value(amount.value);
}

}  // namespace

void FieldReader::read_order() {
  const Field& sort = *named(shape_.input, shape_.managed->sort);
  for (const auto& [words, kind] : {std::pair(&"manage.by_sum"_words, Type::Kind::money),
                                    {&"manage.by_day"_words, Type::Kind::date}}) {
    const auto said = find_phrase(sentence_, {0, sentence_.size()}, *words);
    const auto field = std::ranges::find_if(entity_.fields, [&, wanted = kind](const Field& one) {
      return one.type.kind == wanted && has(sort.type.values, one.name);
    });
    if (said && field != entity_.fields.end()) {
      out.said.set(sort.name,
                   (words->value(sentence_.phrase(said->from, said->size())) == "-" ? "-" : "") +
                       field->name);
      take(*said);
    }
  }
  const auto reversed = find_phrase(sentence_, {0, sentence_.size()}, "manage.descending"_words);
  for (const Label& label : labels_) {
    const size_t lead = sentence_.phrase_before(label.from, "manage.sorting"_words);
    if (lead > 0 && has(sort.type.values, label.field->name)) {
      out.said.set(sort.name, (reversed ? "-" : "") + label.field->name);
      take({label.from - lead, label.to});
      take(reversed.value_or(find_phrase(sentence_, {0, sentence_.size()}, "manage.ascending"_words)
                                 .value_or(Span())));
    }
  }
}

/// "In November" is the next one if it has rows, and otherwise the last.
Result<> FieldReader::read_days(const Field& field) {
  const std::vector<bool> before = taken_;
  Value days;
  // An argument of the second name looks back.
  for (const char* name : {"days", "period"}) {
    taken_ = before;
    TRY(bind({{.name = name,
               .type = {.kind = Type::Kind::daterange, .optional = true},
               .label = "Days"}},
             {0, sentence_.size()}));
    days = out.said[name];
    out.said.erase(name);
    const Record within{{field.type.kind == Type::Kind::daterange ? "overlaps" : "in", days}};
    if (!days.is<Record>() ||
        !TRY(findings_.sources.rows(entity_, shape_.reach).list({{{field.name, within}}, {}, 1}))
             .empty()) {
      break;
    }
  }
  if (const auto end = parse_date(days["to"].text())) {
    out.said.set(bound_argument(field, false), days["from"]);
    out.said.set(bound_argument(field, true), date_text(*end - std::chrono::days(1)));
  }
  return {};
}

Result<> FieldReader::read_bounds() {
  read_order();
  std::vector<const Field*> bounded;
  for (const Field& field : entity_.fields) {
    if (named(shape_.input, bound_argument(field, false))) {
      bounded.push_back(&field);
    }
  }
  const auto dated =
      std::ranges::find_if(bounded, [](const Field* field) { return !field->type.is_numeric(); });
  const auto labelled = std::ranges::find_if(labels_, [&](const Label& label) {
    return has(bounded, label.field) && !label.field->type.is_numeric();
  });
  if (dated != bounded.end()) {
    TRY(read_days(labelled == labels_.end() ? **dated : *labelled->field));
  }
  for (const Amount& amount : findings_.amounts) {
    const Field* field = nullptr;
    for (const Label& label : labels_) {
      field = has(bounded, label.field) && label.field->type.is_numeric() &&
                      segment_of(label).holds(amount.from)
                  ? label.field
                  : field;
    }
    const auto is_sum = [](const Field* one) { return one->type.kind == Type::Kind::money; };
    if (!field && amount.is_money && std::ranges::count_if(bounded, is_sum) == 1) {
      field = *std::ranges::find_if(bounded, is_sum);
    }
    const auto is_measure = [](const Field* one) {
      return one->type.is_numeric() && one->type.kind != Type::Kind::money &&
             !one->type.is_generated();
    };
    if (!field && !amount.is_money && amount.bound != Amount::Bound{} &&
        std::ranges::count_if(bounded, is_measure) == 1) {
      field = *std::ranges::find_if(bounded, is_measure);
    }
    if (!field || !is_free(amount.from)) {
      continue;
    }
    const bool is_strict = find_phrase(sentence_, amount.whole, "manage.strict"_words).has_value();
    for (const bool upper : {false, true}) {
      if (amount.bound != (upper ? Amount::Bound::at_least : Amount::Bound::at_most)) {
        out.said.set(bound_argument(*field, upper),
                     bound_value(*field, amount, is_strict, findings_.sources.locale()));
      }
    }
    take(amount.whole);
  }
  return {};
}

}  // namespace decant
