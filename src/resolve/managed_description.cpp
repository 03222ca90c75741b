// A managed row that is told by its values, and not by its title.
#include <algorithm>

#include "base/text.hpp"
#include "language/dates.hpp"
#include "resolve/managed_fields.hpp"
#include "resolve/screen.hpp"
#include "resolve/spans.hpp"

namespace decant {
namespace {

constexpr size_t kMostDescribingWords = 3;
constexpr size_t kMostDescribedRows = 1000;
constexpr size_t kMostDescribedOffered = 8;

bool has_word(const Record& row, const Strings& fields, const std::string& word) {
  return std::ranges::any_of(fields, [&](const std::string& name) {
    return has(split(fold(name_as_words(row[name].text())), ' '), word);
  });
}

}  // namespace

Span FieldReader::words_before(Span noun) const {
  Span words{noun.from, noun.from};
  while (words.from > 0 && words.size() < kMostDescribingWords && is_free(words.from - 1) &&
         sentence_.is_content(words.from - 1)) {
    --words.from;
  }
  return words;
}

Result<std::optional<Strings>> FieldReader::rows_described(Span words) {
  Record where;
  Strings plain;
  for (size_t at = words.from; at < words.to; ++at) {
    const auto label = std::ranges::find(labels_, at, &Label::from);
    const auto name = std::ranges::find_if(findings_.names, [&](const Name& one) {
      return one.holds(at) && entity_.link_to(one.entity) && !one.titled.empty();
    });
    if (label != labels_.end() && label->field->type.kind == Type::Kind::boolean) {
      where.set(label->field->name, switch_said(sentence_[at], *label->field).value_or(true));
    } else if (name != findings_.names.end()) {
      where.set(entity_.link_to(name->entity)->name, name->titled);
    } else if (!sentence_.is(at, "manage.soonest"_words)) {
      plain.push_back(sentence_[at]);
    }
  }
  Strings worded = shape_.managed->shown;
  std::erase_if(worded, [&](const std::string& name) {
    const Type::Kind kind = named(entity_.fields, name)->type.kind;
    return kind != Type::Kind::string && kind != Type::Kind::choice;
  });
  if (!plain.empty()) {
    where.set(kAnyField, Record{{"text", join(plain, " ")}, {"fields", worded}});
  }
  const std::vector<Record> near =
      TRY(findings_.sources.rows(entity_, shape_.reach).list({where, {}, kMostDescribedRows}));
  Strings ids;
  for (const Record& row : near) {
    if (std::ranges::all_of(plain, [&](const auto& word) { return has_word(row, worded, word); })) {
      ids.push_back(row["id"].text());
    }
  }
  return near.size() < kMostDescribedRows ? std::optional(ids) : std::nullopt;
}

void FieldReader::take_description(Span words) {
  std::erase_if(labels_, [&](const Label& label) { return inside(label, words); });
  take(words);
  is_described_ = true;
}

Result<bool> FieldReader::read_number(Span noun) {
  const auto counted = std::ranges::find_if(entity_.fields, [&](const Field& field) {
    return field.type.kind == Type::Kind::integer &&
           (field.type.is_generated() || has(entity_.unique, Strings{field.name}));
  });
  const size_t at = noun.to + sentence_.phrase_at(noun.to, "manage.numbering"_words);
  const auto number =
      sentence_.is(at, Word::Kind::digits) ? parse_integer(sentence_[at]) : std::nullopt;
  if (noun.size() == 0 || counted == entity_.fields.end() || !number ||
      any_holds(labels_, at + 1)) {
    return false;
  }
  const std::vector<Record> rows =
      TRY(findings_.sources.rows(entity_, shape_.reach).list({{{counted->name, *number}}, {}, 1}));
  if (rows.empty()) {
    out.unclear.push_back({"id", sentence_.quote({noun.from, at + 1})});
  } else {
    out.said.set("id", rows[0]["id"]);
  }
  take_description({noun.to, at + 1});
  return true;
}

Result<bool> FieldReader::read_belonging(Span noun) {
  const auto holder = std::ranges::find_if(findings_.names, [&](const Name& name) {
    return entity_.link_to(name.entity) && !name.titled.empty() &&
           is_possessive(sentence_, name.to - 1);
  });
  if (holder == findings_.names.end() || !is_free(holder->to) ||
      (!sentence_.is_content(holder->to) && noun.from != holder->to + 1) ||
      any_holds(labels_, holder->to)) {
    return false;
  }
  const Span words{holder->from, noun.from >= holder->to && noun.from <= holder->to + 1
                                     ? noun.from
                                     : holder->to + 1};
  Strings ids = TRY(rows_described(words)).value_or(Strings());
  if (ids.empty()) {
    return false;
  }
  settle_row(TRY(likeliest_by_day(std::move(ids))), words);
  return true;
}

Result<Strings> FieldReader::likeliest_by_day(Strings ids) {
  const auto dated = std::ranges::find(entity_.fields, Type::Kind::date,
                                       [](const Field& field) { return field.type.kind; });
  if (ids.size() < 2 || dated == entity_.fields.end()) {
    return ids;
  }
  Rows rows = findings_.sources.rows(entity_, shape_.reach);
  for (const When& when :
       find_dates(sentence_, {findings_.sources.locale(), findings_.sources.today()})) {
    // After "to" it is the new day.
    if (!sentence_.is(when.from - 1, "manage.links"_words)) {
      take(when);
      return ids_of(TRY(rows.list({{{"id", ids},
                                    {dated->name, Record{{"gte", date_text(when.first)},
                                                         {"lte", date_text(when.last)}}}}})));
    }
  }
  const Record ahead{{"gte", date_text(findings_.sources.today())}};
  const Strings coming =
      ids_of(TRY(rows.list({{{"id", ids}, {dated->name, ahead}}, {dated->name}})));
  return coming.empty()                               ? ids
         : sentence_.says_any("manage.soonest"_words) ? Strings{coming[0]}
                                                      : coming;
}

void FieldReader::settle_row(Strings ids, Span words) {
  if (ids.size() == 1) {
    out.said.set("id", ids[0]);
  } else {
    ids.resize(std::min(ids.size(), kMostDescribedOffered));
    out.unclear.push_back({"id", sentence_.quote(words), ids});
  }
  take_description(words);
}

Result<bool> FieldReader::read_description(Span noun) {
  if (TRY(read_number(noun)) || TRY(read_belonging(noun))) {
    return true;
  }
  const Span words = words_before(noun);
  const auto is_its_title = [&](const Name& name) {
    return name.entity == entity_.name && name.overlaps(words) && !name.titled.empty();
  };
  if (words.size() == 0 || !sentence_.is(words.from - 1, "manage.pointing"_words) ||
      std::ranges::any_of(findings_.names, is_its_title)) {
    return false;
  }
  Strings ids = TRY(rows_described(words)).value_or(Strings());
  // "The first van" and "the other van" point, and are read as any pointer is.
  if (ids.empty() && !any_overlaps(labels_, words) &&
      std::ranges::none_of(entity_.fields, [&](const Field& field) {
        return has(field.type.values, sentence_[words.to - 1]);
      })) {
    return false;
  }
  settle_row(std::move(ids), words);
  return true;
}

Result<> FieldReader::read_all_rows(Span noun) {
  const Span words = words_before(noun);
  if (const auto ids = TRY(rows_described(words)); ids && !ids->empty()) {
    out.said.set("ids", *ids);
    take_description(words);
  }
  take(noun);
  return {};
}

}  // namespace decant
