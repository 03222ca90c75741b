// Ranges of days: said whole, or by changing one end or the length of the current one.
#include "base/text.hpp"
#include "resolve/changes.hpp"
#include "resolve/current.hpp"
#include "resolve/days.hpp"

namespace decant {

namespace {

constexpr std::chrono::days kDay{1};

struct DayRange {
  Date from;
  Date to;  ///< The day after the last.

  std::chrono::days length() const { return to - from; }
  DayRange starting(Date day) const { return {day, day + length()}; }
};

std::optional<DayRange> range_in(const Value& value) {
  const auto from = parse_date(value["from"].text());
  const auto to = parse_date(value["to"].text());
  return from && to ? std::optional(DayRange{*from, *to}) : std::nullopt;
}

/// A report, in which every day that is named counts.
DayRange report_range(std::vector<When>& dates) {
  const bool runs_on =
      dates.size() > 1 && dates[0].form == When::Form::day && dates[1].last > dates[0].first;
  const DayRange range{dates[0].first, dates[runs_on ? 1 : 0].last + kDay};
  dates.erase(dates.begin(), dates.begin() + (runs_on ? 2 : 1));
  return range;
}

/// Whether the range counts nights, so that its weekend starts on Friday.
bool is_overnight(const Shape& shape, const Field& field) {
  const auto speaks_of_nights = [](const std::string& text) {
    return Sentence(text).says_any("roles.overnight"_words);
  };
  return "roles.stays"_words.has(field.name) || speaks_of_nights(shape.asks) ||
         std::ranges::any_of(shape.examples, speaks_of_nights, &Example::text);
}

struct StayReader {
  Binding& binding;
  const Field& field;
  std::optional<DayRange> held;
  bool has_end = false;  ///< The day of leaving was said.
  bool has_only_end = false;

  When near(const When& when, std::optional<Date> after = {}) const {
    return held || after ? read_near(binding, when, after ? *after : held->from, after.has_value())
                         : when;
  }

  DayRange read_whole(const When& when) {
    const Sentence& sentence = binding.sentence;
    if (when.form == When::Form::weekend && !is_overnight(binding.shape, field)) {
      return {when.first, when.last + kDay};
    }
    if (when.form == When::Form::weekend) {
      return {std::max(when.first - kDay, std::min(when.first, binding.sources.today())),
              when.last};
    }
    if (when.form == When::Form::period) {
      const auto day = held ? same_day_in(when, held->from) : std::nullopt;
      return day ? held->starting(*day)
                 : DayRange{when.first, when.stop.value_or(when.last + kDay)};
    }
    // "Move it from the 4th to the 11th" names two days of arrival.
    const bool moves = held && when.first == held->from &&
                       sentence.is(when.from - 1, "grammar.from"_words) &&
                       find_phrase(sentence, {0, when.from}, "changes.moves"_words);
    has_end = !moves;
    return moves ? held->starting(when.last) : DayRange{when.first, when.last};
  }

  DayRange read_one_day(const When& said) {
    const RangeEnd end = end_meant(binding, said);
    if (end == RangeEnd::end) {
      const Date from = held ? held->from : binding.sources.today();
      has_end = has_only_end = true;
      return {from, near(said, from).first};
    }
    const Date day = near(said).first;
    if (!held) {
      return {day, day + kDay};
    }
    const bool corrects_search =
        !binding.is_write() && binding.sentence.is(0, "answers.objecting"_words);
    return end == RangeEnd::start && day < held->to && !corrects_search ? DayRange{day, held->to}
                                                                        : held->starting(day);
  }

  /// Removes the dates that it uses.
  DayRange read(std::vector<When>& dates) {
    const bool is_pair =
        dates.size() > 1 && dates[0].form == When::Form::day && dates[1].form == When::Form::day;
    if (is_pair && end_meant(binding, dates[0]) == RangeEnd::end &&
        end_meant(binding, dates[1]) == RangeEnd::start) {
      std::swap(dates[0], dates[1]);
    }
    const When first = dates[0];
    dates.erase(dates.begin());
    if (first.form != When::Form::day) {
      return read_whole(near(first));
    }
    const Date start = near(first).first;
    if (!is_pair) {
      return read_one_day(first);
    }
    const When second = dates[0];
    dates.erase(dates.begin());
    // The first of "change my Friday booking to Saturday" only says which booking.
    if (held && end_meant(binding, first) == RangeEnd::neither &&
        (start == held->from || start == held->to) &&
        binding.sentence.is(second.from - 1, "grammar.to"_words)) {
      return read_one_day(second);
    }
    has_end = true;
    return {start, second.first > start && !held ? second.first : near(second, start).first};
  }
};

/// For a stay, "a week from 24 July" starts on that day, and is not the 31st.
void read_as_length(const Binding& binding, When& when) {
  const Sentence& sentence = binding.sentence;
  const auto link = find_phrase(sentence, {when.from + 1, when.to}, "grammar.from"_words);
  const auto start = link && when.form == When::Form::day
                         ? find_dates(Sentence(sentence.quote({link->to, when.to})),
                                      {binding.sources.locale(), binding.sources.today()})
                         : std::vector<When>();
  if (start.size() == 1 && start[0].first > binding.sources.today() + kDay &&
      start[0].first < when.first &&
      sentence.quote(when).find_first_of(
          "0123456789", sentence.quote({when.from, link->to}).size()) != std::string::npos) {
    when = {when, When::Form::between, start[0].first, when.first};
  }
}

/// "9-12" and "18 to 21" are days of the month that the range is in.
std::optional<DayRange> take_bare_days(Binding& binding, DayRange held) {
  const Sentence& sentence = binding.sentence;
  const std::chrono::year_month_day month(held.from);
  const auto day_at = [&](size_t at) -> std::optional<Date> {
    const auto number = sentence.is(at, Word::Kind::digits) && sentence[at].size() <= 2
                            ? parse_integer(sentence[at])
                            : std::nullopt;
    const auto day =
        month.year() / month.month() / std::chrono::day(static_cast<unsigned>(number.value_or(0)));
    return day.ok() ? std::optional(Date(day)) : std::nullopt;
  };
  std::optional<DayRange> found;
  for (size_t at = binding.scope.from; at + 2 < binding.scope.to; ++at) {
    const auto from = day_at(at);
    const auto to = day_at(at + 2);
    const auto is_sum = [&](const Amount& amount) {
      return amount.is_money && amount.overlaps({at, at + 3});
    };
    // "From 2 to 3" changes a party, and so may any pair of small numbers.
    const bool may_count =
        sentence[at + 1] != "-" &&
        (sentence.is(at - 1, "grammar.from"_words) ||
         (to && *to - Date(month.year() / month.month() / 1) < std::chrono::days(8)));
    if (from && to && *from < *to && sentence.is(at + 1, "roles.span_links"_words) &&
        binding.is_free({at, at + 3}) && !sentence.is_content(at + 3) && !may_count &&
        !sentence.is(at + 3, "grammar.of"_words) && !sentence.is(at - 1, "grammar.for"_words) &&
        std::ranges::none_of(binding.findings.amounts, is_sum)) {
      if (!sentence.is(at - 1, "choices.negations"_words) && *from >= binding.sources.today()) {
        found = {*from, *to};
      }
      binding.take({at, found ? at + 3 : at});
    }
  }
  return found;
}

DayRange with_offset(const Binding& binding, DayRange range, const Offset& offset) {
  const RangeEnd end = find_phrase(binding.sentence, binding.scope, "changes.same_end"_words)
                           ? RangeEnd::start
                           : end_meant(binding, offset);
  const std::chrono::days days = offset.days();
  if (offset.stretch != 0) {
    const bool at_start =
        offset.shift < 0 || end == RangeEnd::start ||
        find_phrase(binding.sentence, clause_around(binding.sentence, offset.from),
                    "changes.first"_words);
    (at_start ? range.from : range.to) += (at_start ? -1 : 1) * offset.stretch * days;
  } else if (offset.shift != 0) {
    range.from += end == RangeEnd::end ? 0 * days : offset.shift * days;
    range.to += end == RangeEnd::start ? 0 * days : offset.shift * days;
  } else {
    range.to = range.from + days;
  }
  return range;
}

}  // namespace

Result<> bind_range(Binding& binding, const Field& field) {
  const Sentence& sentence = binding.sentence;
  std::vector<When> dates = take_wanted_dates(binding);
  if (!binding.findings.refusals.empty() && !is_report_range(binding, field)) {
    // In "we had it last year, so not that" the days only give the reason.
    std::erase_if(dates, [&](const When& when) {
      return when.form == When::Form::period && when.first < binding.sources.today();
    });
  }
  const auto offset = free_offset(binding, true);
  const bool refers = (dates.empty() && offset) || sentence.says_any("grammar.same"_words) ||
                      (sentence.is(0, "answers.objecting"_words) &&
                       binding.sources.situation.last_shape == binding.shape.name) ||
                      (dates.size() == 1 && end_meant(binding, dates[0]) == RangeEnd::end);
  StayReader stay{
      binding, field,
      range_in(refers ? TRY(recalled_value(binding, field)) : TRY(current_value(binding, field)))};
  const bool is_relative = offset && (offset->shift != 0 || offset->stretch != 0);
  if (is_relative && stay.held) {
    std::erase_if(dates, [&](const When& when) {
      return when.form == When::Form::day && stay.near(when).first == stay.held->from;
    });
  }
  if (dates.size() == 1 && !offset && !is_report_range(binding, field)) {
    read_as_length(binding, dates[0]);
  }
  const bool is_said = !dates.empty();
  std::optional<DayRange> range = offset ? stay.held : std::nullopt;
  if (is_said) {
    range = is_report_range(binding, field) ? report_range(dates) : stay.read(dates);
  }
  if (const auto days = !is_said && stay.held && (!offset || offset->shift != 0)
                            ? take_bare_days(binding, *stay.held)
                            : std::nullopt) {
    range = days;
    stay.has_end = true;
  }
  // "A night" is also what a price is for.
  const bool is_rate = offset && !is_relative &&
                       sentence.is(offset->from, "grammar.articles"_words) &&
                       std::ranges::count(binding.findings.amounts, offset->from, &Amount::to) > 0;
  if (offset && range && !is_rate) {
    // With new dates, "an extra night" or a length only repeats what they say.
    if (stay.has_only_end && !is_relative) {
      range->from = range->to - offset->days();
    } else if (!stay.has_end && !(is_said && is_relative)) {
      range = with_offset(binding, *range, *offset);
      binding.is_relative = is_relative;
    }
    binding.take(with_preposition(sentence, *offset));
  }
  if (range && (is_said || !is_rate)) {
    binding.out.said.set(field.name,
                         Record{{"from", date_text(range->from)}, {"to", date_text(range->to)}});
  }
  binding.dates = std::move(dates);
  return {};
}

Result<> bind_night_count(Binding& binding, const Field& field) {
  const Sentence name(name_as_words(field.name));
  const auto unit = find_phrase(name, {0, name.size()}, "changes.day_units"_words);
  const int direction = direction_of(binding.shape);
  const auto offset = unit ? free_offset(binding, true) : std::nullopt;
  std::optional<DayRange> held;
  for (const auto& [entity, rows] :
       unit&& direction != 0 ? TRY(subjects_of(binding)) : std::vector<Subject>()) {
    for (const auto& [key, value] : rows[0]) {
      held = held ? held : range_in(value);
    }
  }
  const auto is_end = [&](const When& when) {
    return when.form == When::Form::day && !binding.findings.refusal_of(when) &&
           (end_meant(binding, when) == RangeEnd::end ||
            binding.sentence.is(when.from - 1, "grammar.to"_words));
  };
  const auto end = std::ranges::find_if(binding.dates, is_end);
  const bool has_end = held && end != binding.dates.end();
  if (!has_end && (!offset || (!held && (offset->stretch != 0 || offset->shift != 0)))) {
    return {};
  }
  const Span words = has_end ? Span(*end) : Span(*offset);
  std::chrono::days count =
      has_end ? read_near(binding, *end, held->from, true).first - held->to : offset->days();
  if (has_end) {
    count *= direction;
    binding.take(offset.value_or(Offset()));
    binding.dates.erase(end);
  } else if (held && offset->stretch == 0 && offset->shift == 0 &&
             (binding.sentence.is(offset->from - 1, "grammar.to"_words) ||
              (binding.sentence.is(offset->from - 1, "changes.new_total"_words) &&
               binding.known[field.name].is_null()) ||
              binding.sentence.phrase_at(offset->to, "changes.totals"_words) > 0)) {
    count = direction * (count - held->length());
  } else if (held && (offset->stretch * direction < 0 || offset->shift * direction < 0 ||
                      (offset->shift != 0 && end_meant(binding, words) != RangeEnd::end))) {
    count = {};
  }
  if (count.count() > 0) {
    binding.set(field, count.count(), words);
  } else {
    binding.leave_open(field, words);
  }
  return {};
}

}  // namespace decant
