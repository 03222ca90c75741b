#include "resolve/dated_rows.hpp"

#include <algorithm>

#include "base/calendar.hpp"
#include "base/text.hpp"
#include "language/calendar_names.hpp"
#include "language/words.hpp"
#include "resolve/current.hpp"
#include "resolve/days.hpp"
#include "resolve/references.hpp"
#include "resolve/spans.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

constexpr int64_t kMostOnOneDay = 100;

const Field* field_of_kind(const std::vector<Field>& fields, Type::Kind kind) {
  const auto found = std::ranges::find_if(
      fields, [&](const Field& field) { return field.type.kind == kind && !field.type.list; });
  return found == fields.end() ? nullptr : &*found;
}

/// Keeps the rows that score highest, unless none scores.
template <class Score>
void keep_best(std::vector<Record>& rows, Score score) {
  size_t best = 0;
  for (const Record& row : rows) {
    best = std::max<size_t>(best, score(row));
  }
  std::erase_if(rows, [&](const Record& row) { return score(row) < best; });
}

size_t words_shared(const Record& row, const Strings& keys) {
  return std::ranges::count_if(keys_of(row["_title"].text()),
                               [&](const std::string& key) { return has(keys, key); });
}

/// The titles of what is being changed or was last shown alone: another day of the same is meant.
Result<Strings> words_in_view(const Binding& binding) {
  const Sources& sources = binding.sources;
  std::string titles;
  for (const Subject& subject : TRY(subjects_of(binding))) {
    titles += subject.rows[0]["_title"].text() + " ";
  }
  const std::vector<Listed>& screen = sources.situation.screen;
  const Entity* shown = screen.empty() ? nullptr : sources.spec.entity(screen[0].entity);
  if (titles.empty() && shown && screen[0].ids.size() == 1) {
    titles = TRY(sources.rows(*shown).get(screen[0].ids[0])).value_or(Record())["_title"].text();
  }
  Strings keys = keys_of(titles);
  std::erase_if(keys, [](const std::string& key) {
    return is_stop_word(key) || parse_integer(key) || month_named(key) > 0;
  });
  return keys;
}

bool starts_when_said(const Binding& binding, const Entity& entity, const Record& row) {
  const Field* hour = field_of_kind(entity.fields, Type::Kind::time);
  const auto time = hour ? parse_time(row[hour->name].text()) : std::nullopt;
  return time && !binding.times.empty() &&
         (*time - binding.times.back().time) % std::chrono::hours(12) == TimeOfDay(0);
}

/// "The 6pm one", of the rows on screen.
Result<bool> bind_by_time(Binding& binding, const Field& field, const RowFinder& finder) {
  if (binding.times.empty() || std::ranges::any_of(finder.names(), &Name::solid)) {
    return false;
  }
  std::vector<Record> rows =
      TRY(binding.sources.rows(finder.entity()).list({{{"id", finder.lead()}}}));
  std::erase_if(
      rows, [&](const Record& row) { return !starts_when_said(binding, finder.entity(), row); });
  if (rows.size() == 1) {
    settle(binding, field, {binding.times.back()}, {ids_of(rows), true});
    binding.times.clear();
  }
  return rows.size() == 1;
}

}  // namespace

bool is_picked_by_date(const Shape& shape, const Entity& entity) {
  return !entity.owned && field_of_kind(entity.fields, Type::Kind::date) &&
         !field_of_kind(shape.input, Type::Kind::date) &&
         !field_of_kind(shape.input, Type::Kind::daterange);
}

Result<bool> bind_dated_row(Binding& binding, const Field& field, const RowFinder& finder) {
  const Entity& entity = finder.entity();
  const Sentence& sentence = binding.sentence;
  Binding trial = binding;
  const std::vector<When> dates = take_wanted_dates(trial);
  if (!is_picked_by_date(binding.shape, entity)) {
    return false;
  }
  if (dates.empty()) {
    return bind_by_time(binding, field, finder);
  }
  const When& when = dates.back();
  const std::string day = field_of_kind(entity.fields, Type::Kind::date)->name;

  std::vector<Name> names = finder.names();
  std::erase_if(names, [&](const Name& name) {
    return !binding.is_free(name) || binding.findings.refusal_of(name) || name.titled.empty();
  });
  Strings said;
  Strings ids;
  for (const Name& name : names) {
    said.insert(said.end(), name.keys.begin(), name.keys.end());
    ids.insert(ids.end(), name.titled.begin(), name.titled.end());
  }
  const bool is_named = !ids.empty();
  const Strings shown = finder.screen().empty() ? Strings() : finder.screen().back().ids;

  Rows table = binding.sources.rows(entity);
  const Record days{{"gte", date_text(when.first)}, {"lte", date_text(when.last)}};
  std::vector<Record> rows = TRY(table.list({{{"id", is_named ? ids : shown}}}));
  keep_best(rows, [&](const Record& row) { return words_shared(row, said); });
  std::erase_if(rows, [&](const Record& row) { return !falls_on(binding, when, entity, row); });
  keep_best(rows, [&](const Record& row) {
    return row[day].text() >= days["gte"].text() && row[day].text() <= days["lte"].text();
  });
  if (rows.empty() && !is_named) {
    rows = TRY(table.list({{{day, days}}, {day}, kMostOnOneDay}));
  }
  if (rows.empty()) {
    return false;
  }

  keep_best(rows, [&](const Record& row) { return starts_when_said(binding, entity, row); });
  const Strings in_view = is_named ? Strings() : TRY(words_in_view(binding));
  keep_best(rows, [&](const Record& row) { return words_shared(row, in_view); });
  keep_best(rows, [&](const Record& row) { return words_shared(row, keys_of(sentence.text())); });

  binding.dates.clear();
  for (const Name& name : names) {
    binding.take(name);
  }
  settle(binding, field, {when}, {ids_of(rows), rows.size() == 1});
  return true;
}

}  // namespace decant
