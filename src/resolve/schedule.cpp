// Dates, ranges, times and timestamps for a shape's arguments.
#include "base/json.hpp"
#include "base/text.hpp"
#include "language/dates.hpp"
#include "language/times.hpp"
#include "resolve/binding.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

using Kind = Type::Kind;
constexpr std::string_view kLeaving =
    "until till til through thru leave leaving leaves depart departing departure out checkout end "
    "ending return returning";
constexpr std::string_view kArriving = "arrive arriving arrival checkin start starting";

/// A period is one that rows fall `in`, so its last day counts. Any other range is a stay, which
/// ends on the day of leaving.
bool is_period(const Shape& shape, const Field& field) {
  const std::string filter = to_json(Record{{"in", "$" + field.name}});
  const std::string_view member = std::string_view(filter).substr(1, filter.size() - 2);
  return field.name == "period" || std::ranges::any_of(shape.plan, [&](const Step& step) {
           return to_json(step.with).find(member) != std::string::npos;
         });
}

bool looks_back(const Binding& binding, const Field& field) {
  if (binding.sentence.says_any("next upcoming coming will")) {
    return false;
  }
  const bool is_read = binding.shape.effect == Effect::read;
  return (field.type.kind == Kind::daterange && is_period(binding.shape, field)) ||
         (is_read && binding.sentence.says_any("did was were since ago spent bought ordered"));
}

/// Whether one of the three words before says what the date is for.
bool is_led_by(const Sentence& sentence, Span span, std::string_view words) {
  for (size_t back = 1; back <= 3 && !sentence.is(span.from - back, ", and"); ++back) {
    if (sentence.is(span.from - back, words)) {
      return true;
    }
  }
  return false;
}

Span with_preposition(const Sentence& sentence, Span span) {
  const bool led = sentence.is(span.from - 1, "on in from for between during at until till by");
  return {span.from - (led ? 1 : 0), span.to};
}

std::vector<When> free_dates(const Binding& binding, const Field& field) {
  const Sentence& sentence = binding.sentence;
  const bool has_rows = !binding.open(Kind::reference).empty() && field.name != binding.awaited;
  std::vector<When> dates = find_dates(sentence, {binding.sources.locale(), binding.sources.today(),
                                                  looks_back(binding, field), true});
  // In "more on the second" nothing else can be the row that the shape needs.
  const Findings& findings = binding.findings;
  const bool lacks_row =
      has_rows && binding.assumes && binding.open(Kind::reference)[0]->type.required() &&
      findings.pointers.size() == 1 && std::ranges::none_of(findings.names, &Name::solid) &&
      !binding.sources.situation.screen.empty() &&
      binding.sources.situation.screen[0].ids.size() > 1;
  std::erase_if(dates, [&](const When& when) {
    // An ordinal alone is a row's place, unless a word before makes it a day.
    const auto ordinal = ordinal_at(sentence, when.from + (sentence[when.from] == "the" ? 1 : 0));
    const bool is_place =
        ordinal && ordinal->to == when.to &&
        (sentence.is(when.to, "one ones option item") || sentence.is_content(when.to) ||
         (has_rows && !sentence.is(when.from - 1, "on from for until till by to") &&
          !is_led_by(sentence, when, kLeaving) && !is_led_by(sentence, when, kArriving))) &&
        !sentence.is(when.from - 1, "on from until till");
    const bool in_name = std::ranges::any_of(binding.findings.names, [&](const Name& name) {
      return name.solid && name.size() > when.size() && name.overlaps(when);
    });
    return is_place || (lacks_row && ordinal && ordinal->to == when.to) || in_name ||
           !binding.is_free(when) || sentence[when.from - 1] == "not" ||
           sentence.phrase_before(when.from, "instead of|rather than") > 0;
  });
  return dates;
}

/// A length that no argument of its own is waiting for.
std::optional<Length> free_length(const Binding& binding) {
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    const auto length = length_at(binding.sentence, at, binding.sources.locale());
    if (length && binding.is_free(*length)) {
      return length;
    }
  }
  return std::nullopt;
}

void bind_range(Binding& binding, const Field& field) {
  const Sentence& sentence = binding.sentence;
  const std::vector<When> dates = free_dates(binding, field);
  const std::chrono::days day(1);
  const auto held_from = parse_date(binding.known[field.name]["from"].text());
  const auto held_to = parse_date(binding.known[field.name]["to"].text());
  const bool period = is_period(binding.shape, field);
  std::optional<Date> from = held_from;
  std::optional<Date> to;
  if (!dates.empty()) {
    const When& when = dates[0];
    binding.take(with_preposition(sentence, when));
    from = when.first;
    to = when.last + day;
    if (when.form == When::Form::between && !period) {
      to = when.last;
    } else if (when.form == When::Form::weekend && !period) {
      from = std::max(when.first - day, std::min(when.first, binding.sources.today()));
      to = when.last;
    } else if (when.form == When::Form::day && dates.size() > 1 && dates[1].last > when.first) {
      binding.take(with_preposition(sentence, dates[1]));
      to = dates[1].last + (period ? day : 0 * day);
    } else if (when.form == When::Form::day && !period && is_led_by(sentence, when, kLeaving)) {
      from = held_from.value_or(binding.sources.today());
      const std::vector<When> onward =
          find_dates(sentence, {binding.sources.locale(), *from + day, false, true});
      to = when.first > *from || onward.empty() ? when.first : onward[0].first;
    } else if (when.form == When::Form::day && !period && held_from && held_to) {
      const bool keeps_end = is_led_by(sentence, when, kArriving) && *held_to > when.first;
      to = keeps_end ? *held_to : when.first + (*held_to - *held_from);
    }
  }
  const bool has_end = !dates.empty() && (dates[0].form == When::Form::between || dates.size() > 1);
  if (const auto length = free_length(binding); length && from) {
    to = has_end ? to : *from + length->days * day;
    binding.take(with_preposition(sentence, *length));
  }
  if (from && to) {
    binding.out.said.set(field.name, Record{{"from", date_text(*from)}, {"to", date_text(*to)}});
  }
}

/// The argument that the words before name, or else the first.
const Field* field_for(const Binding& binding, const std::vector<const Field*>& fields, Span span) {
  for (size_t back = 1; back <= 4; ++back) {
    for (const Field* field : fields) {
      if (binding.sentence.wording_at(span.from - back, wordings_of(*field)) > 0) {
        return field;
      }
    }
  }
  return is_led_by(binding.sentence, span, kLeaving) ? fields.back() : fields[0];
}

void bind_days(Binding& binding) {
  const std::vector<const Field*> all = binding.open(Kind::date);
  if (all.empty()) {
    return;
  }
  for (const When& when : free_dates(binding, *all[0])) {
    const std::vector<const Field*> fields = binding.open(Kind::date);
    const Span words = with_preposition(binding.sentence, when);
    if (fields.size() > 1 && when.form != When::Form::day) {
      const bool in_order = fields[0] < fields[1];
      binding.set(*fields[in_order ? 0 : 1], date_text(when.first), words);
      binding.set(*fields[in_order ? 1 : 0], date_text(when.last), words);
    } else if (!fields.empty() && when.form != When::Form::period) {
      binding.set(*field_for(binding, fields, when), date_text(when.first), words);
    }
  }
  const Value& said = binding.out.said[all[0]->name];
  const auto first = parse_date((said.is_null() ? binding.known[all[0]->name] : said).text());
  const auto length = free_length(binding);
  if (all.size() > 1 && first && length && !binding.out.said.contains(all[1]->name)) {
    binding.set(*all[1], date_text(*first + std::chrono::days(length->days)),
                with_preposition(binding.sentence, *length));
  }
}

std::vector<Hour> free_times(const Binding& binding, const Field& field) {
  std::vector<Hour> hours = find_times(binding.sentence, binding.sources.locale(), true);
  std::erase_if(hours, [&](const Hour& hour) {
    const bool is_bare = binding.sentence.size() == 1 && binding.sentence[0].size() <= 2;
    return !binding.is_free(hour) || (is_bare && field.name != binding.awaited);
  });
  return hours;
}

}  // namespace

void bind_dates(Binding& binding) {
  for (const Field* field : binding.open(Kind::daterange)) {
    bind_range(binding, *field);
  }
  bind_days(binding);
}

void bind_times(Binding& binding) {
  const Locale& locale = binding.sources.locale();
  const std::vector<const Field*> all = binding.open(Kind::time);
  for (const Hour& hour : all.empty() ? std::vector<Hour>() : free_times(binding, *all[0])) {
    if (const auto fields = binding.open(Kind::time); !fields.empty()) {
      binding.set(*field_for(binding, fields, hour), time_text(hour.time),
                  with_preposition(binding.sentence, hour));
    }
  }
  for (const Field* field : binding.open(Kind::timestamp)) {
    const std::vector<When> dates = free_dates(binding, *field);
    const std::vector<Hour> hours = free_times(binding, *field);
    const auto held = parse_timestamp(binding.known[field->name].text());
    if (hours.empty() && (dates.empty() || !held)) {
      continue;
    }
    const Instant now = binding.sources.situation.now;
    const TimeOfDay time = hours.empty() ? locale.time_at(*held) : hours[0].time;
    Date date = dates.empty() ? locale.date_at(held.value_or(now)) : dates[0].first;
    if (dates.empty() && !held && locale.instant_of(date, time) < now) {
      date += std::chrono::days(1);
    }
    binding.take(dates.empty() ? Span() : with_preposition(binding.sentence, dates[0]));
    binding.set(*field, timestamp_text(locale.instant_of(date, time)),
                hours.empty() ? Span() : with_preposition(binding.sentence, hours[0]));
  }
}

}  // namespace decant
