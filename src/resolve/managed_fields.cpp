#include "resolve/managed_fields.hpp"

#include "base/text.hpp"
#include "language/words.hpp"
#include "resolve/labels.hpp"
#include "resolve/spans.hpp"
#include "spec/builtin.hpp"

namespace decant {
namespace {

/// A longer label is a phrase, no word of which names the field.
constexpr size_t kLongestLabelShortened = 3;
constexpr size_t kShortestVerbOfLabel = 5;

bool is_telephone(const Field& field) {
  return field.autocomplete == "tel" || "manage.telephones"_words.has(fold(field.label));
}

bool is_free_text(const Field& field) {
  return field.type.kind == Type::Kind::string || field.type.kind == Type::Kind::text;
}

/// Fields whose values cannot be told apart without a label.
bool are_alike(const Field& a, const Field& b) {
  using enum Type::Kind;
  const auto class_of = [](const Field& field) {
    return field.type.kind == number                                      ? integer
           : field.type.kind == timestamp || field.type.kind == daterange ? date
                                                                          : field.type.kind;
  };
  return class_of(a) == class_of(b) && a.type.entity == b.type.entity && a.type.kind != choice;
}

Result<> bind_row_alone(Binding& binding) {
  TRY(set_dates_aside(binding));
  set_times_aside(binding);
  return bind_references(binding);
}

std::string unquoted(std::string text) {
  for (const char* mark : {"\"", "“", "”"}) {
    replace_each(text, mark, "");
  }
  return std::string(trim(text));
}

}  // namespace

std::optional<bool> switch_said(const std::string& word, const Field& field) {
  const std::string label = stem(fold(field.label));
  const auto undoes = [&](const std::string& start) {
    return word.starts_with(start) && stem(word.substr(start.size())) == label;
  };
  return stem(word) == label                                             ? std::optional(true)
         : std::ranges::any_of("manage.undoing"_words.entries(), undoes) ? std::optional(false)
                                                                         : std::nullopt;
}

FieldReader::FieldReader(const Findings& findings, const Shape& shape)
    : findings_(findings),
      sentence_(findings.sentence),
      shape_(shape),
      entity_(*findings.sources.spec.entity(shape.managed->entity)),
      taken_(sentence_.size()) {
  find_labels();
}

void FieldReader::find_labels() {
  const Strings& names =
      shape_.effect == Effect::write ? shape_.managed->fields : shape_.managed->shown;
  const auto is_named = [&](Span words) {
    return std::ranges::any_of(findings_.names, [&](const Name& name) {
      return name.entity == entity_.name && (name.whole || name.size() > 1) && inside(words, name);
    });
  };
  for (size_t at = 0; at < sentence_.size(); ++at) {
    Label whole{{at, at}};
    std::vector<const Field*> partly;
    for (const std::string& name : names) {
      const Field& field = *named(entity_.fields, name);
      const bool is_switch =
          field.type.kind == Type::Kind::boolean && switch_said(sentence_[at], field);
      // "Weighs", for a weight.
      const bool is_its_verb = field.type.is_numeric() &&
                               stem(sentence_[at]).size() >= kShortestVerbOfLabel &&
                               fold(field.label).starts_with(stem(sentence_[at]));
      const size_t length = std::max<size_t>(sentence_.wording_at(at, wordings_of(field)),
                                             is_switch || is_its_verb ? 1 : 0);
      whole = at + length > whole.to ? Label{{at, at + length}, &field} : whole;
      if (sentence_.is_content(at) && words_of(field.label).size() <= kLongestLabelShortened &&
          field.type.kind != Type::Kind::boolean &&
          sentence_.wording_at(at, words_of(field.label)) > 0 &&
          sentence_.wording_at(at, words_of(entity_.noun)) == 0) {
        partly.push_back(&field);
      }
    }
    // "Rate" is the daily rate, if the entity has no other.
    const Label label = !whole.field && partly.size() == 1 ? Label{{at, at + 1}, partly[0]} : whole;
    if (label.field && !is_named(label)) {
      labels_.push_back(label);
      at = label.to - 1;
    }
  }
}

void FieldReader::take(Span words) {
  std::fill(taken_.begin() + static_cast<ptrdiff_t>(std::min(words.from, taken_.size())),
            taken_.begin() + static_cast<ptrdiff_t>(std::min(words.to, taken_.size())), true);
}

std::vector<size_t> FieldReader::left() const {
  std::vector<size_t> words;
  for (size_t at = 0; at < sentence_.size(); ++at) {
    const bool says = sentence_.is_content(at) || sentence_.is(at, Word::Kind::digits) ||
                      sentence_.is(at, Word::Kind::email);
    if (is_free(at) && says && !sentence_.is(at, "manage.filler"_words) &&
        !sentence_.is(at, "manage.verbs"_words) && !any_holds(labels_, at)) {
      words.push_back(at);
    }
  }
  return words;
}

size_t FieldReader::count_taken() const {
  return std::ranges::count(taken_, true);
}

/// Up to where another field is spoken of, or the row is.
Span FieldReader::value_from(size_t from, bool is_prose) const {
  const auto gives_more = [&](size_t at) {
    const Span rest{at + 1, sentence_.size()};
    const Span next{at + 1, at + 4};
    return any_overlaps(labels_, is_prose ? Span{at + 1, at + 3} : rest) ||
           (!is_prose &&
            (any_overlaps(findings_.amounts, next) || any_overlaps(findings_.names, next) ||
             sentence_.is(at + 1, Word::Kind::email)));
  };
  const auto names_row = [&](size_t at) {
    return std::ranges::any_of(findings_.names, [&](const Name& name) {
      return name.entity == entity_.name && name.from > at && name.from <= at + 2 &&
             name.to + 2 >= sentence_.size();
    });
  };
  size_t end = from + 1;
  while (is_free(end) && !(sentence_.is(end, "manage.separators"_words) && gives_more(end)) &&
         !(sentence_.is(end, "manage.of"_words) && names_row(end)) &&
         (is_prose || !sentence_.is(end, Word::Kind::email))) {
    ++end;
  }
  return is_prose && end == sentence_.size() ? Span{from, end}
                                             : without_tail(sentence_, {from, end});
}

void FieldReader::read_texts() {
  for (const Label& label : labels_) {
    if (!is_free_text(*label.field) || !is_free(label.from)) {
      continue;
    }
    // In "the colour of the van to red" the value follows the row.
    size_t link = label.to;
    const bool is_apart = sentence_.is(link, "manage.of"_words) && shape_.is(Managed::Verb::edit);
    while (is_apart && link < sentence_.size() &&
           (sentence_.phrase_at(link, "manage.links"_words) == 0 ||
            sentence_.is(link, "manage.of"_words) || any_holds(findings_.names, link))) {
      ++link;
    }
    const size_t from = link + sentence_.phrase_at(link, "manage.links"_words);
    if (!is_free(from) || (from == label.to && (sentence_.is(from, "grammar.prepositions"_words) ||
                                                sentence_.is(from, ", . ? !") ||
                                                sentence_.is(from, "grammar.and"_words)))) {
      continue;
    }
    const Span value = value_from(from, label.field->type.kind == Type::Kind::text);
    const std::string text = unquoted(sentence_.quote(value));
    const bool searches = shape_.is(Managed::Verb::list);
    out.said.set(searches ? shape_.managed->search : label.field->name,
                 label.field->type.list && !searches ? Value(split(text, ',')) : Value(text));
    take(label);
    take({link, value.to});
  }
}

bool FieldReader::read_title(size_t from) {
  const Field* title = named(shape_.input, entity_.title);
  if (!title || !is_free_text(*title) || !is_free(from) || any_holds(labels_, from) ||
      sentence_.is(from, ", . ? !") || out.said.contains(title->name)) {
    return false;
  }
  Span value = value_from(from, false);
  // A new row's other values may follow with no label.
  for (size_t at = value.to; shape_.is(Managed::Verb::add) && --at > from;) {
    const bool is_dialled = sentence_.is(at, Word::Kind::digits) && sentence_[at].size() > 2 &&
                            std::ranges::any_of(shape_.input, is_telephone) &&
                            sentence_.is(at + 1, Word::Kind::digits);
    value.to = is_dialled || sentence_.is(at, ",") ? at : value.to;
  }
  out.said.set(title->name, unquoted(sentence_.quote(value)));
  take(value);
  return true;
}

Result<> FieldReader::bind(const std::vector<Field>& fields, Span scope,
                           Result<> (*step)(Binding&)) {
  Shape narrow = shape_;
  narrow.input.assign(shape_.input.begin(),
                      shape_.input.begin() + (shape_.input[0].name == "id" ? 1 : 0));
  narrow.input.insert(narrow.input.end(), fields.begin(), fields.end());
  Binding binding(findings_, narrow, scope);
  for (size_t at = 0; at < taken_.size(); ++at) {
    binding.take({at, taken_[at] ? at + 1 : at});
  }
  const bool seeks_row = step == bind_row_alone;
  if (!seeks_row && named(narrow.input, "id")) {
    binding.known = binding.out.said = {{"id", out.said["id"]}};
  }
  TRY(step(binding));
  for (size_t at = scope.from; at < scope.to; ++at) {
    taken_[at] = taken_[at] || (!binding.is_free(at) && !any_holds(binding.dates, at) &&
                                !any_holds(binding.times, at));
  }
  for (const auto& [name, value] : binding.out.said) {
    if (!value.is_null()) {
      out.said.set(name, value);
    }
  }
  std::ranges::move(binding.out.unclear, std::back_inserter(out.unclear));
  std::ranges::move(binding.out.unexplained, std::back_inserter(out.unexplained));
  out.more = seeks_row ? std::move(binding.out.more) : out.more;
  return {};
}

Result<> FieldReader::read_row(Span noun) {
  if (TRY(read_description(noun))) {
    return {};
  }
  // With its other arguments in view, a number is no place in a list, and a day may be the new one.
  std::vector<Field> others;
  std::ranges::copy_if(shape_.input, std::back_inserter(others),
                       [](const Field& field) { return field.type.entity.empty(); });
  const std::vector<bool> before = taken_;
  for (const Label& label : labels_) {
    take(label);
    // What follows "to" is the label's new value, though it may name a row of this entity too.
    const size_t link = sentence_.phrase_at(label.to, "manage.links"_words);
    take(label.field->type.entity.empty() || link == 0 || sentence_.is(label.to, "manage.of"_words)
             ? Span()
             : Span{label.to, segment_of(label).to});
  }
  const std::vector<bool> masked = taken_;
  TRY(bind(others, {0, sentence_.size()}, bind_row_alone));
  for (size_t at = 0; at < taken_.size(); ++at) {
    taken_[at] = before[at] || (taken_[at] && !masked[at]);
  }
  return {};
}

/// The words around a label, as far as the separators between it and the labels beside it.
Span FieldReader::segment_of(const Label& label) const {
  Span segment{0, sentence_.size()};
  for (const Label& other : labels_) {
    const Span between =
        other.from < label.from ? Span{other.to, label.from} : Span{label.to, other.from};
    if (&other == &label) {
      continue;
    }
    const auto separator = find_phrase(sentence_, between, "rows.separators"_words);
    const size_t cut = separator ? separator->from : between.to;
    segment = other.from < label.from ? Span{std::max(segment.from, cut), segment.to}
                                      : Span{segment.from, std::min(segment.to, cut)};
  }
  return segment;
}

void FieldReader::read_switch(const Label& label) {
  const size_t lead =
      label.from - (sentence_.is(label.from - 1, "grammar.determiners"_words) ? 1 : 0);
  bool is_on = switch_said(sentence_[label.from], *label.field).value_or(true) &&
               sentence_.phrase_before(lead, "manage.off"_words) == 0 &&
               !findings_.refusal_of(label);
  for (size_t at = segment_of(label).from; at < segment_of(label).to; ++at) {
    if (is_free(at) && at != lead - 1 &&
        (sentence_.is(at, "choices.no"_words) || sentence_.is(at, "choices.yes"_words)) &&
        (at > label.from || at + 2 >= lead)) {
      is_on = is_on && !sentence_.is(at, "choices.no"_words);
      take({at, at + 1});
    }
  }
  out.said.set(label.field->name, is_on);
  take(label);
}

Result<> FieldReader::read_values() {
  std::vector<Field> unlabelled;
  for (const Label& label : labels_) {
    const Field* argument = is_free(label.from) && !is_free_text(*label.field)
                                ? named(shape_.input, label.field->name)
                                : nullptr;
    if (argument && argument->type.kind == Type::Kind::boolean) {
      read_switch(label);
    } else if (argument && !out.said.contains(argument->name)) {
      Field field = *argument;
      field.aliases.push_back(sentence_.quote(label));
      field.type.optional = true;
      TRY(bind({field}, segment_of(label)));
    }
  }
  const bool is_edit = shape_.is(Managed::Verb::edit) || shape_.is(Managed::Verb::edit_many);
  // In an edit, another row's name is a new value only if something is moved to it.
  const auto is_led_to = [&](const Field& field) {
    return std::ranges::any_of(findings_.names, [&](const Name& name) {
      const size_t lead =
          name.from - (sentence_.is(name.from - 1, "grammar.determiners"_words) ? 2 : 1);
      return name.entity == field.type.entity && is_free(name.from) &&
             sentence_.is(lead, "manage.towards"_words);
    });
  };
  for (const Field& field : shape_.input) {
    const auto is_rival = [&](const Field& other) {
      return &other != &field && other.name != "id" && are_alike(field, other) &&
             (is_edit || !out.said.contains(other.name));
    };
    const bool is_told_by_itself = is_free_text(field)
                                       ? is_telephone(field)
                                       : field.type.kind != Type::Kind::boolean &&
                                             field.type.entity != entity_.name &&
                                             std::ranges::none_of(shape_.input, is_rival);
    if (is_told_by_itself && (!is_edit || field.type.entity.empty() || is_led_to(field)) &&
        named(entity_.fields, field.name) && !field.hidden && !out.said.contains(field.name)) {
      unlabelled.push_back(field);
      unlabelled.back().type.optional = true;
      unlabelled.back().autocomplete = is_telephone(field) ? "tel" : field.autocomplete;
    }
  }
  // Days come first and alone, or they would be read against those of a row that is referred to.
  const auto others = std::ranges::stable_partition(unlabelled, [](const Field& field) {
    using enum Type::Kind;
    return has(std::array{date, daterange, time, timestamp}, field.type.kind);
  });
  TRY(bind({unlabelled.begin(), others.begin()}, {0, sentence_.size()}));
  TRY(bind({others.begin(), others.end()}, {0, sentence_.size()}));
  take_units();
  return {};
}

void FieldReader::take_units() {
  for (const Amount& amount : findings_.amounts) {
    take(!is_free(amount.from) && sentence_.is(amount.to, "manage.units"_words)
             ? Span{amount.to, amount.to + 1}
             : Span());
  }
}

void FieldReader::clear_labelled() {
  for (const Label& label : labels_) {
    out.said.set(label.field->name,
                 label.field->type.kind == Type::Kind::boolean ? Value(false) : Value());
    take(label);
  }
}

}  // namespace decant
