// Times of day and timestamps for a shape's arguments.
#include <cmath>

#include "base/text.hpp"
#include "resolve/changes.hpp"
#include "resolve/current.hpp"
#include "resolve/days.hpp"

namespace decant {

namespace {

using Kind = Type::Kind;

constexpr std::chrono::hours kHalfDay{12};
constexpr std::chrono::hours kEarliestMorning{8};
constexpr std::chrono::hours kEvening{19};
constexpr std::chrono::hours kLateEvening{22};
constexpr double kFurthestBareHour = 2;

bool is_timed(const Field& field) {
  return field.type.kind == Kind::time || field.type.kind == Kind::timestamp;
}

/// The times that the application's examples give, which say when it does business.
std::vector<TimeOfDay> usual_times(const Sources& sources) {
  std::vector<TimeOfDay> times;
  for (const Shape& shape : sources.spec.shapes) {
    if (std::ranges::none_of(shape.input, is_timed)) {
      continue;
    }
    for (const Example& example : shape.examples) {
      for (const Hour& hour : find_times(Sentence(example.text), sources.locale(), false)) {
        times.push_back(hour.time);
      }
    }
  }
  return times;
}

/// Where the words do not say which half of the day, it is the one nearer to the current time, or
/// else to the usual ones: "at 8" is the evening in a restaurant.
TimeOfDay likelier_half(const Binding& binding, const Hour& hour, std::optional<TimeOfDay> held) {
  const Sentence& sentence = binding.sentence;
  if (hour.time >= kHalfDay || hour.time < std::chrono::hours(1) ||
      sentence[hour.from].starts_with('0') || find_phrase(sentence, hour, "roles.am"_words) ||
      (sentence.says_any("roles.morning"_words) &&
       (!held ||
        find_phrase(sentence, clause_around(sentence, hour.from), "roles.morning"_words)))) {
    return hour.time;
  }
  if (held && *held >= kEarliestMorning && hour.time < kEarliestMorning - std::chrono::hours(2)) {
    return hour.time + kHalfDay;
  }

  const std::vector<TimeOfDay> usual = held ? std::vector{*held} : usual_times(binding.sources);
  // Nothing that is done by day is at ten at night.
  if (hour.time + kHalfDay >= kLateEvening && !usual.empty() &&
      std::ranges::max(usual) < kEvening) {
    return hour.time;
  }
  const auto distance = [&](TimeOfDay time) {
    TimeOfDay least = 2 * kHalfDay;
    for (const TimeOfDay each : usual) {
      least = std::min(least, std::chrono::abs(each - time));
    }
    return least;
  };
  const bool is_later = usual.empty() ? hour.time < kEarliestMorning
                                      : distance(hour.time + kHalfDay) < distance(hour.time);
  return is_later ? hour.time + kHalfDay : hour.time;
}

/// Whether a number that could be a party or an hour is nearer to the current time.
Result<bool> is_nearer_to_time(const Binding& binding, const Amount& amount, TimeOfDay held) {
  const double hour = static_cast<double>(held.count() % TimeOfDay(kHalfDay).count()) / 60;
  const double off = std::abs(amount.value - hour);
  for (const Field* field : binding.open(Kind::integer)) {
    const Value count = TRY(current_value(binding, *field));
    if (!count.is_number() || std::abs(amount.value - count.number()) <= off) {
      return false;
    }
  }
  return off <= kFurthestBareHour;
}

/// A bare number is an hour when a time was asked for, after a verb of moving ("bring it forward
/// to 7"), or when it is near the current time.
Result<std::optional<Hour>> bare_hour(const Binding& binding, const Field& field,
                                      std::optional<TimeOfDay> held) {
  const Sentence& sentence = binding.sentence;
  for (const Amount& amount : binding.findings.amounts) {
    // Nobody counts in hundredths, so "8.30" is half past eight.
    std::string typed = sentence.quote(amount);
    replace_each(typed, ".", ":");
    if (const auto time = !amount.is_money && has(typed, ':')
                              ? parse_time(typed.size() == 4 ? "0" + typed : typed)
                              : std::nullopt;
        time && binding.is_free(amount) && binding.open(Kind::money).empty() &&
        binding.open(Kind::number).empty()) {
      return Hour{amount, *time};
    }
    const bool has_noun = sentence.is(amount.to, "grammar.of"_words) ||
                          sentence.is(amount.to, "changes.after"_words) ||
                          (sentence.is_content(amount.to) && field.name != binding.awaited) ||
                          sentence.phrase_at(amount.to, "roles.people"_words) > 0;
    if (!binding.is_free(amount) || amount.is_money || amount.value < 1 ||
        amount.value != std::floor(amount.value) || amount.value > 12 || has_noun ||
        sentence.is(amount.from - 1, "changes.head_count"_words) ||
        sentence.is(amount.from - 1, "grammar.by"_words) || binding.findings.refusal_of(amount) ||
        sentence.is(amount.from, "grammar.one"_words) || any_overlaps(binding.times, amount)) {
      continue;
    }
    const bool is_moved =
        (sentence.is(amount.from - 1, "grammar.to"_words) ||
         sentence.is(amount.from - 1, "grammar.from"_words)) &&
        find_phrase(sentence, clause_around(sentence, amount.from), "changes.moving"_words);
    const bool starts = sentence.is(amount.from - 1, "grammar.from"_words) &&
                        sentence.is(amount.to, "grammar.for"_words);
    if (is_moved || starts ||
        (binding.times.empty() && (field.name == binding.awaited ||
                                   (held && TRY(is_nearer_to_time(binding, amount, *held)))))) {
      return Hour{amount, TimeOfDay(std::lround(amount.value * 60))};
    }
  }
  return std::nullopt;
}

/// The one time that is wanted. The others stay aside, unless they are refused, taken back or the
/// current one.
Result<std::optional<TimeOfDay>> take_time(Binding& binding, const Field& field,
                                           std::optional<TimeOfDay> held) {
  std::vector<Hour>& times = binding.times;
  while (const auto bare = TRY(bare_hour(binding, field, held))) {
    binding.take(times.emplace_back(*bare));
  }
  std::ranges::sort(times, {}, &Hour::from);
  for (Hour& hour : times) {
    hour.time = likelier_half(binding, hour, held);
  }
  std::erase_if(times, [&](const Hour& hour) { return binding.findings.refusal_of(hour); });
  while (times.size() > 1 && (times[0].time == held || is_retracted(binding.sentence, times[0]) ||
                              binding.sentence.is(times[1].from - 1, "grammar.to"_words))) {
    times.erase(times.begin());
  }
  if (times.empty()) {
    return std::nullopt;
  }
  const TimeOfDay time = times[0].time;
  std::erase_if(times, [&](const Hour& hour) { return hour.time == time || hour.time == held; });
  return time;
}

/// "From 10 to 1", for a shape that takes a start and a number of hours or minutes.
void bind_length(Binding& binding) {
  std::vector<Hour>& times = binding.times;
  const Sentence& sentence = binding.sentence;
  if (times.size() != 2 || times[1].from > times[0].to + 1 ||
      !sentence.is(times[1].from - 1, "roles.span_links"_words) ||
      find_phrase(sentence, {0, times[0].from}, "changes.moves"_words)) {
    return;
  }
  const TimeOfDay start = likelier_half(binding, times[0], std::nullopt);
  const TimeOfDay length = (times[1].time - start + 2 * kHalfDay) % kHalfDay;
  for (const Field* field : binding.open(Kind::integer)) {
    const auto unit = parse_integer("changes.durations"_words.value(fold(field->name)));
    if (unit && length.count() > 0 && length.count() % *unit == 0) {
      binding.set(*field, length.count() / *unit, times[1]);
      times.pop_back();
      return;
    }
  }
}

Result<> bind_time(Binding& binding, const Field& field) {
  const auto held = parse_time(TRY(current_value(binding, field)).text());
  const auto offset = free_offset(binding, false);
  const auto time = TRY(take_time(binding, field, held));
  const auto from = parse_time(TRY(recalled_value(binding, field)).text());
  if (from && offset && offset->shift != 0 && (!time || time == held)) {
    const TimeOfDay moved = *from + offset->shift * offset->length;
    if (moved >= TimeOfDay(0) && moved < 2 * kHalfDay) {
      binding.is_relative = true;
      binding.set(field, time_text(moved), *offset);
    }
  } else if (time) {
    binding.out.said.set(field.name, time_text(*time));
  }
  return {};
}

Result<> bind_timestamp(Binding& binding, const Field& field) {
  const Locale& locale = binding.sources.locale();
  const Instant now = binding.sources.situation.now;
  const auto held = parse_timestamp(TRY(current_value(binding, field)).text());
  auto time =
      TRY(take_time(binding, field, held ? std::optional(locale.time_at(*held)) : std::nullopt));
  if (!time && !held) {
    return {};
  }
  const std::vector<When> dates = take_wanted_dates(binding);
  Date date = locale.date_at(held.value_or(now));
  if (!dates.empty()) {
    date = (held ? read_near(binding, dates.back(), date) : dates.back()).first;
  } else if (!held && locale.instant_of(date, *time) < now) {
    date += std::chrono::days(1);
  }
  bool is_changed = time || !dates.empty();
  time = time ? time : locale.time_at(*held);
  for (const bool in_days : {true, false}) {
    if (const auto offset = free_offset(binding, in_days); held && offset && offset->shift != 0) {
      const TimeOfDay moved = *time + offset->shift * offset->length;
      date += std::chrono::floor<std::chrono::days>(moved);
      time = moved - std::chrono::floor<std::chrono::days>(moved);
      binding.take(*offset);
      binding.is_relative = is_changed = true;
    }
  }
  if (is_changed) {
    binding.out.said.set(field.name, timestamp_text(locale.instant_of(date, *time)));
  }
  return {};
}

}  // namespace

void set_times_aside(Binding& binding) {
  const auto& input = binding.shape.input;
  const auto field = std::ranges::find_if(input, is_timed);
  if (field == input.end() && !binding.is_write()) {
    return;
  }
  const Sentence& sentence = binding.sentence;
  const bool is_bare = sentence.size() == 1 && sentence[0].size() <= 2;
  for (const Hour& hour : find_times(sentence, binding.sources.locale(), field != input.end())) {
    const auto is_titled_so = [&](const Name& name) {
      return name.whole && name.size() > 1 && name.holds(hour.from);
    };
    if (binding.is_free(hour) && std::ranges::none_of(binding.findings.names, is_titled_so) &&
        (!is_bare || (field != input.end() && field->name == binding.awaited))) {
      binding.times.push_back(hour);
      binding.take(with_preposition(sentence, hour));
    }
  }
}

Result<> bind_times(Binding& binding) {
  const Fields all = binding.open(Kind::time);
  if (all.size() == 1) {
    bind_length(binding);
    TRY(bind_time(binding, *all[0]));
  }
  while (all.size() > 1 && !binding.times.empty() && !binding.open(Kind::time).empty()) {
    const Hour hour = binding.times[0];
    binding.times.erase(binding.times.begin());
    if (!binding.findings.refusal_of(hour)) {
      binding.set(*field_for(binding, binding.open(Kind::time), hour), time_text(hour.time), hour);
    }
  }
  for (const Field* field : binding.open(Kind::timestamp)) {
    TRY(bind_timestamp(binding, *field));
  }
  return {};
}

}  // namespace decant
