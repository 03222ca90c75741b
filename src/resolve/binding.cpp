#include "resolve/binding.hpp"

#include "base/text.hpp"
#include "language/dates.hpp"
#include "resolve/spans.hpp"

namespace decant {

namespace {

using Kind = Type::Kind;

/// Whether the words tagged for the argument hold a day or an hour, which the shape has a better
/// use for.
bool takes_the_day(const Binding& binding, const Field& field) {
  const Span words = binding.tagged_span(field);
  if (words.size() > 3) {
    return false;
  }
  const bool is_hour = !binding.open(Kind::time).empty() &&
                       binding.sentence.is(words.from, Word::Kind::digits) &&
                       binding.sentence.is(words.from + 1, ". :");
  if (is_hour || binding.open(Kind::date).empty()) {
    return is_hour;
  }
  const auto dates =
      find_dates(binding.sentence, {binding.sources.locale(), binding.sources.today()});
  return (words.size() <= 2 || any_holds(dates, words.from)) && any_overlaps(dates, words);
}

/// Open text is whatever the tagger marked.
void bind_tagged(Binding& binding) {
  for (const Kind kind : {Kind::string, Kind::text, Kind::id}) {
    for (const Field* field : binding.open(kind)) {
      Array texts;
      for (const Example::Mark& mark : binding.tagged) {
        // Few examples teach the tagger little, and a person's name has signs of its own.
        if (mark.argument == field->name && is_open_text(*field) && field->autocomplete != "name" &&
            field->autocomplete != "tel" &&
            !(binding.is_write() &&
              is_stop_word(fold(binding.sentence.quote(binding.tagged_span(*field))))) &&
            !takes_the_day(binding, *field)) {
          // A message runs to the end, however unsure the tagger is of its last words.
          const size_t end = kind == Kind::text && field->type.required() && !field->type.list
                                 ? binding.sentence.word(binding.scope.to - 1).end
                                 : mark.end;
          texts.emplace_back(
              binding.sentence.text().substr(mark.begin, std::max(end, mark.end) - mark.begin));
        }
      }
      if (!texts.empty()) {
        binding.set(*field, field->type.list ? Value(texts) : texts[0],
                    binding.tagged_span(*field));
      }
    }
  }
}

void bind_addresses(Binding& binding, Kind kind, Word::Kind written) {
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    if (binding.sentence.is(at, written) && binding.is_free(at) &&
        !binding.findings.refusal_of({at, at + 1})) {
      if (const auto fields = binding.open(kind); !fields.empty()) {
        const std::string& text = binding.sentence[at];
        binding.set(*fields[0], kind == Kind::email ? lower(text) : text, {at, at + 1});
      }
    }
  }
}

/// Values that are wanted outrank those that are refused: "blue, not red" is blue.
void bind_facets(Binding& binding) {
  for (const Field& field : binding.shape.input) {
    Strings wanted;
    Strings refused;
    for (const FacetWord& word : binding.findings.facets) {
      if (word.path() == field.facet && binding.is_free(word)) {
        Strings& values = word.refused ? refused : wanted;
        for (const std::string& value : word.values) {
          if (!has(values, value)) {
            values.push_back(value);
          }
        }
        binding.take(word.whole);
      }
    }
    const auto is_retracted_value = [&](const FacetWord& word) {
      return word.path() == field.facet && is_retracted(binding.sentence, word);
    };
    if (wanted.size() > 1 && binding.is_write() &&
        std::ranges::any_of(binding.findings.facets, is_retracted_value)) {
      wanted = {wanted.back()};
    }
    // In "green, the yellow is too bright" the value at hand is the one that is given up.
    if (wanted.size() == 2 && binding.is_write()) {
      std::erase(wanted, binding.known[field.name].text());
    }
    // "Not black, I have three black ones" still refuses it.
    std::erase_if(wanted, [&](const std::string& value) { return has(refused, value); });
    const auto one_or_all = [](const Strings& values) {
      return values.size() == 1 ? Value(values[0]) : Value(values);
    };
    if (!wanted.empty()) {
      binding.out.said.set(field.name, one_or_all(wanted));
    } else if (!refused.empty()) {
      binding.out.said.set(field.name, Record{{"not", one_or_all(refused)}});
    }
  }
}

}  // namespace

Binding::Binding(const Findings& the_findings, const Shape& the_shape, Span the_scope)
    : findings(the_findings),
      sentence(the_findings.sentence),
      sources(the_findings.sources),
      shape(the_shape),
      scope(the_scope),
      taken_(sentence.size()) {
  take({0, scope.from});
  take({scope.to, sentence.size()});
}

bool Binding::is_free(Span span) const {
  for (size_t at = span.from; at < span.to; ++at) {
    if (at >= taken_.size() || taken_[at]) {
      return false;
    }
  }
  return span.from <= span.to;
}

void Binding::take(Span span) {
  for (size_t at = span.from; at < std::min(span.to, taken_.size()); ++at) {
    taken_[at] = true;
  }
}

void Binding::set(const Field& field, Value value, Span span) {
  if (field.type.list && !value.is<Array>()) {
    value = Array(1, value);
  }
  out.said.set(field.name, std::move(value));
  take(span);
}

void Binding::leave_unexplained(Span span) {
  take(span);
  if (std::string words = sentence.quote(span); !has(out.unexplained, words)) {
    out.unexplained.push_back(std::move(words));
  }
}

void Binding::leave_open(const Field& field, Span span) {
  leave_unexplained(span);
  if (!field.type.required()) {
    const Span clause = clause_around(sentence, span.from);
    out.said.set(field.name,
                 "“" + sentence.quote({clause.from, std::max(clause.to, span.to)}) + "”");
  }
}

Fields Binding::open(Type::Kind kind) const {
  Fields fields;
  for (const Field& field : shape.input) {
    const bool is_awaited = field.name == awaited;
    if (field.type.kind == kind && (!field.hidden || is_awaited) &&
        !out.said.contains(field.name)) {
      fields.insert(is_awaited ? fields.begin() : fields.end(), &field);
    }
  }
  return fields;
}

const Value& Binding::value_of(const Field& field) const {
  return out.said.contains(field.name) ? out.said[field.name] : known[field.name];
}

Span Binding::tagged_span(const Field& field) const {
  Span span;
  const auto mark = std::ranges::find(tagged, field.name, &Example::Mark::argument);
  for (size_t at = scope.from; mark != tagged.end() && at < scope.to; ++at) {
    if (sentence.word(at).begin < mark->end && sentence.word(at).end > mark->begin) {
      span = {span.size() == 0 ? at : span.from, at + 1};
    }
  }
  return span;
}

bool Binding::leaves_only(const WordList& list) const {
  for (size_t at = scope.from; at < scope.to; ++at) {
    if (!taken_[at] && !sentence.is(at, Word::Kind::mark) && !sentence.is(at, list)) {
      return false;
    }
  }
  return true;
}

bool is_open_text(const Field& field) {
  const Kind kind = field.type.kind;
  return (kind == Kind::string || kind == Kind::text || kind == Kind::id) && field.facet.empty() &&
         field.searches.empty();
}

Result<> bind_values(Binding& binding) {
  bind_addresses(binding, Kind::email, Word::Kind::email);
  bind_addresses(binding, Kind::url, Word::Kind::url);
  bind_quoted(binding);
  bind_telephone(binding);
  bind_code(binding);
  TRY(bind_worded_row(binding));
  bind_tagged(binding);
  bind_choices(binding);
  TRY(set_dates_aside(binding));
  set_times_aside(binding);
  TRY(bind_references(binding));
  bind_facets(binding);
  TRY(bind_dates(binding));
  TRY(bind_times(binding));
  TRY(bind_numbers(binding));
  return bind_comparatives(binding);
}

}  // namespace decant
