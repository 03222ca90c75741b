#include "resolve/days.hpp"

#include "base/text.hpp"
#include "resolve/changes.hpp"
#include "resolve/current.hpp"
#include "resolve/dated_rows.hpp"
#include "spec/builtin.hpp"

namespace decant {

namespace {

namespace chrono = std::chrono;
using Kind = Type::Kind;

/// Nobody points this far down a list that is not on screen.
constexpr double kFurthestPlace = 10;

bool is_dated(const Field& field) {
  return field.type.kind == Kind::date || field.type.kind == Kind::daterange ||
         field.type.kind == Kind::timestamp;
}

/// The field of an entity that the shape's plan filters by being `in` the argument.
std::pair<const Entity*, std::string> filtered_by(const Spec& spec, const Shape& shape,
                                                  const Field& argument) {
  for (const Step& step : shape.plan) {
    const auto call = entity_call(spec, step.call);
    for (const Value& filter : {step.with, step.with["where"]}) {
      for (const auto& [field, test] : filter.record()) {
        if (call && test["in"] == Value("$" + argument.name)) {
          return {call->entity, field};
        }
      }
    }
  }
  return {};
}

/// Tense is no direction: "we were hoping for March" looks ahead. A report looks back unless its
/// rows lie ahead, as events do.
Result<bool> looks_back(const Binding& binding, const Field& field) {
  const Sentence& sentence = binding.sentence;
  if (binding.is_write() || sentence.says_any("roles.future"_words) ||
      "roles.stays"_words.has(field.name)) {
    return false;
  }
  const auto [entity, dated] = filtered_by(binding.sources.spec, binding.shape, field);
  if (sentence.says_any("roles.past"_words) || !entity) {
    return sentence.says_any("roles.past"_words) || "roles.past_reports"_words.has(field.name);
  }
  const Date tomorrow = binding.sources.today() + chrono::days(1);
  const Record ahead{{"from", date_text(tomorrow)},
                     {"to", date_text(tomorrow + chrono::days(999))}};
  const Query query{{{dated, Record{{"in", ahead}}}}, {}, 1};
  return TRY(binding.sources.rows(*entity).list(query)).empty();
}

/// An ordinal alone is a row's place, unless a word before makes it a day.
bool is_place(const Binding& binding, const When& when, bool has_rows) {
  const Sentence& sentence = binding.sentence;
  const Findings& findings = binding.findings;
  const auto ordinal =
      ordinal_at(sentence, when.from + (sentence.is(when.from, "grammar.definite"_words) ? 1 : 0));
  if (!ordinal || ordinal->to != when.to) {
    return false;
  }
  // In "more on the second" nothing else can be the row that the shape needs.
  const std::vector<Listed>& screen = binding.sources.situation.screen;
  const auto reaches = [&](const Listed& listed) {
    return listed.ids.size() > 1 && ordinal->value <= static_cast<double>(listed.ids.size());
  };
  const bool is_dated_form = !binding.assumes && !has(binding.open(Kind::reference),
                                                      named(binding.shape.input, binding.awaited));
  if ((ordinal->value > kFurthestPlace || is_dated_form) && std::ranges::none_of(screen, reaches) &&
      (!sentence.is_content(when.to) || ordinal->value > kFurthestPlace) &&
      (!sentence.is(when.to, "roles.places"_words) || ordinal->value > kFurthestPlace)) {
    return false;
  }
  const bool lacks_row =
      has_rows && binding.assumes && binding.open(Kind::reference)[0]->type.required() &&
      findings.pointers.size() == 1 && std::ranges::none_of(findings.names, &Name::solid) &&
      !screen.empty() && ordinal->value <= static_cast<double>(screen[0].ids.size()) &&
      screen[0].ids.size() > 1;
  const bool is_led = sentence.is(when.from - 1, "roles.date_links"_words) ||
                      sentence.is(when.from - 1, "roles.target_links"_words) ||
                      end_meant(binding, when) != RangeEnd::neither;
  return lacks_row || (!sentence.is(when.from - 1, "roles.day_links"_words) &&
                       (sentence.is(when.to, "roles.places"_words) ||
                        (sentence.is_content(when.to) &&
                         sentence.phrase_at(when.to, "refusals.before"_words) == 0) ||
                        (has_rows && !is_led)));
}

/// The one day of an argument. A date that is the current one only says which row is meant.
Result<> bind_day(Binding& binding, const Field& field) {
  const auto held = parse_date(TRY(current_value(binding, field)).text());
  std::vector<When> dates = take_wanted_dates(binding);
  for (When& when : dates) {
    when = held ? read_near(binding, when, *held) : when;
    if (when.form == When::Form::between && when.first == held) {
      when = {when, When::Form::day, when.last, when.last};
    }
  }
  // "It runs out next week, so can I come on Thursday?"
  if (dates.size() == 2 && dates[0].form == When::Form::period &&
      dates[1].form == When::Form::day &&
      clause_around(binding.sentence, dates[0].from).to < dates[1].from) {
    dates.erase(dates.begin());
  }
  const auto offset = free_offset(binding, true);
  const bool shifts = offset && offset->shift != 0;
  if (dates.size() > 1 || shifts) {
    std::erase_if(dates, [&](const When& when) { return when.first == held; });
  }
  std::ranges::stable_partition(dates, [&](const When& when) {
    return binding.sentence.is(when.from - 1, "grammar.to"_words);
  });
  std::optional<Date> day;
  if (!dates.empty() && dates[0].form != When::Form::period) {
    day = dates[0].first;
  } else if (!dates.empty() && held) {
    day = same_day_in(dates[0], *held);
  } else if (const auto from = parse_date(TRY(recalled_value(binding, field)).text());
             from && shifts) {
    binding.is_relative = true;
    binding.set(field, date_text(*from + offset->shift * offset->days()), *offset);
  }
  if (day) {
    binding.out.said.set(field.name, date_text(*day));
  }
  binding.dates.insert(binding.dates.end(), dates.begin() + (day ? 1 : 0), dates.end());
  return {};
}

/// "Not Saturday, the 23rd" is two days, of which the second is wanted.
When past_refusal(Binding& binding, const When& when, const DateHabits& habits) {
  const Sentence& sentence = binding.sentence;
  for (size_t at = when.from + 1; at + 1 < when.to && binding.findings.refusal_of(when); ++at) {
    const Span rest{at + 1, when.to};
    if (sentence[at] == "," && sentence.is(rest.from, "grammar.definite"_words)) {
      if (const auto alone = find_dates(Sentence(sentence.quote(rest)), habits);
          alone.size() == 1) {
        binding.take({when.from, at});
        return {rest, alone[0].form, alone[0].first, alone[0].last};
      }
    }
  }
  return when;
}

/// Arguments such as `checkIn` and `checkOut`.
void bind_days(Binding& binding, const Fields& all) {
  for (const When& when : take_wanted_dates(binding)) {
    const Fields fields = binding.open(Kind::date);
    if (fields.size() > 1 && when.form != When::Form::day) {
      const bool in_order = fields[0] < fields[1];
      binding.set(*fields[in_order ? 0 : 1], date_text(when.first), when);
      binding.set(*fields[in_order ? 1 : 0], date_text(when.last), when);
    } else if (!fields.empty() && when.form != When::Form::period) {
      binding.set(*field_for(binding, fields, when), date_text(when.first), when);
    } else {
      binding.dates.push_back(when);
    }
  }
  const auto first = parse_date(binding.value_of(*all[0]).text());
  const auto length = free_offset(binding, true);
  if (first && length && length->shift == 0 && length->stretch == 0 &&
      !binding.out.said.contains(all[1]->name)) {
    binding.set(*all[1], date_text(*first + length->days()),
                with_preposition(binding.sentence, *length));
  }
}

}  // namespace

bool is_report_range(const Binding& binding, const Field& field) {
  return "roles.reports"_words.has(field.name) ||
         filtered_by(binding.sources.spec, binding.shape, field).first;
}

When read_near(const Binding& binding, const When& when, Date held, bool onward) {
  const Sentence& sentence = binding.sentence;
  const Date today = binding.sources.today();
  const std::string typed = sentence.quote(when);
  if (when.form == When::Form::period || when.form == When::Form::weekend ||
      find_phrase(sentence, when, "roles.from_today"_words)) {
    return when;
  }
  const chrono::year_month_day month(held);
  const bool has_day =
      typed.find_first_of("0123456789") != std::string::npos || ordinal_at(sentence, when.to - 1);
  const Date anchor = onward    ? held
                      : has_day ? Date(month.year() / month.month() / 1)
                                : held - chrono::days(4);
  for (const When& near : find_dates(sentence, {binding.sources.locale(), anchor, false, true})) {
    // A month that is named may lie before the one held, and is then not next year's.
    const bool is_nearer = chrono::abs(near.first - held) <
                           std::max<chrono::days>(chrono::abs(when.first - held), chrono::days(32));
    if (near.from == when.from && (near.first >= today || near.first == held) && is_nearer) {
      return near;
    }
  }
  return when;
}

bool falls_on(const Binding& binding, const When& when, const Entity& entity, const Record& row) {
  return std::ranges::any_of(entity.fields, [&](const Field& field) {
    const Value& value = row[field.name];
    const auto instant = parse_timestamp(value.text());
    const auto first = instant
                           ? binding.sources.locale().date_at(*instant)
                           : parse_date((value["from"].truthy() ? value["from"] : value).text());
    if (!is_dated(field) || !first) {
      return false;
    }
    const Date last = parse_date(value["to"].text()).value_or(*first);
    const When near = read_near(binding, when, *first);
    return near.first <= last && *first <= near.last;
  });
}

std::vector<When> take_wanted_dates(Binding& binding) {
  std::vector<When> wanted = std::exchange(binding.dates, {});
  std::erase_if(wanted, [&](const When& when) { return binding.findings.refusal_of(when); });
  // "Thanksgiving, 24 to 28 November": the range says what the day only hints at.
  if (wanted.size() == 2 && wanted[1].form == When::Form::between &&
      (wanted[0].form == When::Form::day
           ? wanted[1].first < wanted[0].first && wanted[0].first <= wanted[1].last
           : wanted[0].first <= wanted[1].last && wanted[1].first <= wanted[0].last &&
                 binding.sentence.quote(wanted[0]).find_first_of("0123456789") ==
                     std::string::npos)) {
    wanted.erase(wanted.begin());
  }
  // "She works that Monday. Make it the 8th to the 10th."
  if (wanted.size() == 2 && wanted[0].form == When::Form::day &&
      wanted[1].form == When::Form::between &&
      clause_around(binding.sentence, wanted[0].from).to < wanted[1].from) {
    wanted.erase(wanted.begin());
  }
  for (size_t at = wanted.size(); at-- > 1;) {
    const Span between{wanted[at - 1].to, wanted[at].to + 1};
    if (has_retraction(binding.sentence, between) &&
        (end_meant(binding, wanted[at]) == RangeEnd::neither ||
         end_meant(binding, wanted[at]) == end_meant(binding, wanted[at - 1]))) {
      wanted.erase(wanted.begin() + static_cast<ptrdiff_t>(at) - 1);
    }
  }
  return wanted;
}

std::optional<Date> same_day_in(const When& period, Date held) {
  const chrono::days length = period.last - period.first + chrono::days(1);
  if (length == chrono::weeks(1)) {
    return period.first + (chrono::weekday(held) - chrono::weekday(period.first));
  }
  const chrono::year_month_day first(period.first);
  const chrono::year_month_day day =
      first.year() / first.month() / chrono::year_month_day(held).day();
  const bool is_month =
      first.day() == chrono::day(1) && length >= chrono::days(28) && length <= chrono::days(31);
  return is_month && day.ok() ? std::optional(Date(day)) : std::nullopt;
}

RangeEnd end_meant(const Binding& binding, Span words) {
  constexpr size_t kFurthestCue = 5;
  const Sentence& sentence = binding.sentence;
  for (size_t at = words.from;
       words.from - at < kFurthestCue && !ends_clause(sentence, at - 1) &&
       !sentence.is(at - 1, "grammar.and"_words) && !sentence.is(at - 1, Word::Kind::digits);
       --at) {
    if (sentence.phrase_before(at, "roles.arriving"_words) > 0) {
      return RangeEnd::start;
    }
    if (sentence.phrase_before(at, "roles.leaving"_words) > 0) {
      return RangeEnd::end;
    }
  }
  return RangeEnd::neither;
}

Span with_preposition(const Sentence& sentence, Span span) {
  return {span.from - (sentence.is(span.from - 1, "roles.date_links"_words) ? 1 : 0), span.to};
}

const Field* field_for(const Binding& binding, const Fields& fields, Span span) {
  for (size_t back = 1; back <= 4; ++back) {
    for (const Field* field : fields) {
      if (binding.sentence.wording_at(span.from - back, wordings_of(*field)) > 0) {
        return field;
      }
    }
  }
  return end_meant(binding, span) == RangeEnd::end ? fields.back() : fields[0];
}

Result<> set_dates_aside(Binding& binding) {
  const auto& input = binding.shape.input;
  const auto field = std::ranges::find_if(input, is_dated);
  const bool has_dated_rows = std::ranges::any_of(input, [&](const Field& argument) {
    const Entity* entity = binding.sources.spec.entity(argument.type.entity);
    return entity && (entity->owned ? std::ranges::any_of(entity->fields, is_dated)
                                    : is_picked_by_date(binding.shape, *entity));
  });
  if (input.empty()) {
    return {};
  }
  const bool past = field != input.end() && TRY(looks_back(binding, *field));
  const bool has_rows = !binding.open(Kind::reference).empty() &&
                        (field == input.end() || field->name != binding.awaited);
  const auto offset = free_offset(binding, true);
  const DateHabits habits{binding.sources.locale(), binding.sources.today(), past,
                          field != input.end() || has_dated_rows};
  const DatesRead read = read_dates(binding.sentence, habits);
  for (const Span words : read.unreadable) {
    if (binding.is_free(words) &&
        (field != input.end() || binding.sentence.is(words.from, "roles.deadlines"_words))) {
      binding.leave_unexplained(words);
    }
  }
  for (When when : read.dates) {
    when = past_refusal(binding, when, habits);
    // A day follows on from the one before only as the end of a range.
    const bool starts_afresh =
        !binding.dates.empty() &&
        (binding.findings.refusal_of(binding.dates.back()) || binding.findings.refusal_of(when) ||
         is_retracted(binding.sentence, binding.dates.back()));
    if (const auto alone = starts_afresh
                               ? find_dates(Sentence(binding.sentence.quote(when)), habits)
                               : std::vector<When>();
        alone.size() == 1 && end_meant(binding, when) != RangeEnd::end) {
      when = {when, alone[0].form, alone[0].first, alone[0].last};
    }
    const bool may_be_row = has_dated_rows && when.size() == 1 && when.form == When::Form::period &&
                            binding.sentence.is(when.from, Word::Kind::digits);
    const bool in_name = std::ranges::any_of(binding.findings.names, [&](const Name& name) {
      return name.overlaps(when) && ((field == input.end() && search_argument(binding.shape)) ||
                                     (name.solid && (name.size() > when.size() || name.whole)));
    });
    const bool is_offset =
        offset && (offset->shift != 0 || offset->stretch != 0) && inside(when, *offset);
    // "Those March dates" are the ones that were spoken of.
    const bool only_recalls = when.form == When::Form::period &&
                              binding.sentence.is(when.from - 1, "grammar.determiners"_words) &&
                              binding.sentence.is(when.to, "changes.dates"_words);
    binding.take(only_recalls ? Span(when) : Span());
    if (binding.is_free(when) && !in_name && !is_offset && !may_be_row &&
        !is_place(binding, when, has_rows)) {
      binding.dates.push_back(when);
    }
  }
  for (const When& when : binding.dates) {
    binding.take(with_preposition(binding.sentence, when));
  }
  return {};
}

Result<> bind_dates(Binding& binding) {
  for (const Field* field : binding.open(Kind::daterange)) {
    TRY(bind_range(binding, *field));
  }
  const Fields days = binding.open(Kind::date);
  if (days.size() > 1) {
    bind_days(binding, days);
  } else if (!days.empty()) {
    TRY(bind_day(binding, *days[0]));
  }
  for (const Field* field : binding.open(Kind::integer)) {
    TRY(bind_night_count(binding, *field));
  }
  return {};
}

}  // namespace decant
