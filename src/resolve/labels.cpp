#include "resolve/labels.hpp"

#include "base/text.hpp"
#include "language/assent.hpp"
#include "language/move.hpp"
#include "search/codes.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

/// Anything shorter that starts with a digit may be a postcode, a date or a sum.
constexpr size_t kShortestNumericCode = 11;

struct Label : Span {
  const Field* field = nullptr;
  size_t value = 0;  ///< Where the answer starts.
  size_t end = 0;    ///< Where it ends, if its spelling tells. Otherwise 0.
};

bool names_street_from(const Sentence& sentence, size_t at) {
  while (!ends_clause(sentence, at) && !sentence.is(at, "answers.street_endings"_words)) {
    ++at;
  }
  return !ends_clause(sentence, at);
}

/// In "Alcalá Street 45" the word is part of the address, as it is not in "street 12 Oak Road".
bool is_in_street_name(const Sentence& sentence, size_t at) {
  if (!sentence.is(at, "answers.street_endings"_words)) {
    return false;
  }
  const size_t lead = at - (sentence.is(at - 1, "grammar.articles"_words) ? 1 : 0);
  if (sentence.phrase_before(lead, "answers.openings"_words) > 0) {
    return true;
  }
  return sentence.is_content(at - 1) && sentence.is(at + 1, Word::Kind::digits) &&
         !names_street_from(sentence, at + 1) &&
         !(sentence.is(at + 2, Word::Kind::letters) && has_capital(sentence, at + 2) &&
           sentence[at + 2].size() > 1);
}

/// The length of a way of giving the answer without naming the field: "ship it to".
size_t opening_at(const Sentence& sentence, size_t at, const Shape& shape, const Field& field) {
  const size_t length = sentence.phrase_at(at, "answers.openings"_words);
  std::string token = "answers.openings"_words.value(sentence.phrase(at, length));
  if (token == "address-level2" && names_street_from(sentence, at + length) &&
      !sentence.is(at + length, "answers.street_endings"_words)) {
    token = "street-address";
  }
  const bool is_street = token == "street-address";
  const bool has_number =
      sentence.text().find_first_of("0123456789", sentence.word(at).end) != std::string::npos;
  const bool fits = (token == "name" && holds_name(field) &&
                     std::ranges::count_if(shape.input, holds_name) == 1) ||
                    field.autocomplete == token ||
                    (is_street && field.autocomplete == "address-line1");
  return fits && (!is_street || has_number) ? length : 0;
}

/// An optional code needs no link after its label: "use code SAVE10", "with tracking 9400 1000".
bool takes_code(const Field& field) {
  return field.type.kind == Type::Kind::string && !field.type.required() &&
         field.autocomplete.empty() && is_open_text(field);
}

/// The end of the codes that start there, each with a digit or in capitals: "SAVE10", "1Z 999 AA1".
size_t end_of_codes(const Sentence& sentence, size_t at) {
  while (sentence.is(at, Word::Kind::digits) || sentence.is(at, Word::Kind::letters)) {
    const size_t end = end_of_chunk(sentence, at);
    const std::string typed = sentence.quote({at, end});
    const bool in_capitals = typed.size() > 2 && std::ranges::none_of(typed, [](char letter) {
                               return letter >= 'a' && letter <= 'z';
                             });
    if (!in_capitals && typed.find_first_of("0123456789") == std::string::npos) {
      break;
    }
    at = end;
  }
  return at;
}

/// `in_list`: the message is a run of labels and answers, with no marks between.
std::optional<Label> label_at(const Binding& binding, size_t at, bool in_list) {
  const Sentence& sentence = binding.sentence;
  Label label{{at, at}};
  for (const Field& field : binding.shape.input) {
    if (const size_t opening = opening_at(sentence, at, binding.shape, field);
        opening > 0 && !field.hidden) {
      return Label{{at, at + opening}, &field, at + opening};
    }
    const size_t length = sentence.wording_at(at, wordings_of(field));
    if (at + length > label.to && !field.hidden) {
      label = {{at, at + length}, &field};
    }
  }
  if (!label.field || is_in_street_name(sentence, at)) {
    return std::nullopt;
  }
  // "No restock, it's ruined" says no more of the switch than its no.
  if (label.field->type.kind == Type::Kind::boolean && sentence.is(at - 1, "choices.no"_words)) {
    return std::nullopt;
  }
  // In "three days is enough" the word is a unit.
  if (label.field->type.kind == Type::Kind::integer &&
      any_holds(binding.findings.amounts, at - 1)) {
    return std::nullopt;
  }
  // In "email address" the first word says which, and in "shipping address" the second.
  const bool has_tail = sentence.is(label.to, "answers.label_tails"_words);
  if (label.field->type.kind == Type::Kind::choice &&
      (has_tail || sentence.is(label.to, "search.code_fields"_words))) {
    return std::nullopt;
  }
  label.to += has_tail ? 1
              : takes_code(*label.field)
                  ? sentence.phrase_at(label.to, "answers.number_signs"_words)
                  : 0;
  size_t link = sentence.phrase_at(label.to, "answers.links"_words);
  if (link == 0 && sentence.is(label.to, "grammar.to"_words) &&
      sentence.says_any("answers.setting"_words)) {
    link = 1;
  }
  const bool opens = at == 0 || in_list || sentence.is(at - 1, ", ; .") ||
                     sentence.is(at - 1, "grammar.and"_words);
  const bool stands_for_itself =
      label.field->name == binding.awaited && at == 0 && label.field->type.kind == Type::Kind::text;
  label.value = label.to + link;
  size_t end = end_of_codes(sentence, label.value);
  const size_t lead = at - (sentence.is(at - 1, "grammar.determiners"_words) ? 2 : 1);
  if (end == label.value && sentence.is(lead, "answers.using"_words) &&
      sentence.is(end, Word::Kind::letters) &&
      (sentence.is_content(end) || ends_clause(sentence, end + 1))) {
    end = end_of_chunk(sentence, end);
  }
  if (takes_code(*label.field) && end > label.value) {
    label.end = std::min(end, binding.scope.to);
    return label;
  }
  const bool is_terse = opens && !stands_for_itself &&
                        !sentence.is(label.value, "answers.not_values"_words) &&
                        !sentence.is(label.value, Word::Kind::mark);
  return (link > 0 || is_terse) && label.value < binding.scope.to ? std::optional(label)
                                                                  : std::nullopt;
}

/// Everything after the label, as typed, without the quotation marks around it.
std::string rest_after(const Sentence& sentence, const Label& label) {
  std::string_view rest =
      trim(std::string_view(sentence.text()).substr(sentence.word(label.value - 1).end));
  for (const auto& [open, close] :
       {std::pair<std::string_view, std::string_view>("\"", "\""), {"“", "”"}}) {
    if (rest.size() > open.size() + close.size() && rest.starts_with(open) &&
        rest.ends_with(close)) {
      rest = rest.substr(open.size(), rest.size() - open.size() - close.size());
    }
  }
  return std::string(rest);
}

/// "The surname is Li" leaves the rest of a name that was given.
std::string whole_name(const Binding& binding, const Field& field, Span words) {
  const std::string& given = binding.known[field.name].text();
  const std::string said = binding.sentence.quote(words);
  const auto follows = [&](const WordList& labels) {
    return holds_name(field) && words.size() == 1 && has(given, ' ') &&
           find_phrase(binding.sentence, {0, words.from}, labels);
  };
  return follows("answers.surname"_words)      ? given.substr(0, given.rfind(' ') + 1) + said
         : follows("answers.first_name"_words) ? said + given.substr(given.find(' '))
                                               : said;
}

/// A typed field reads the words as if they were all that had been said, and asked for.
Result<> bind_answer(Binding& binding, const Field& field, Span words) {
  const Sentence& sentence = binding.sentence;
  if (is_open_text(field)) {
    if (!field.autocomplete.empty() && TRY(bind_postal(binding, words))) {
      return {};
    }
    const auto ends = [&](size_t at) {
      return sentence.is(at, Word::Kind::email) ||
             sentence.phrase_at(at, "answers.value_ends"_words) > 0 ||
             (field.autocomplete == "name" && sentence[at] == "." && sentence[at - 1].size() > 3) ||
             (field.autocomplete == "name" && sentence[at] == "," &&
              !sentence.is(at + 1, "answers.abbreviations"_words));
    };
    for (size_t at = words.to - 1; at > words.from; --at) {
      words.to = ends(at) ? at : words.to;
    }
    words = without_tail(sentence, words);
    binding.set(field, whole_name(binding, field, words), words);
    return {};
  }
  Binding alone(binding.findings, binding.shape, words);
  alone.known = binding.known;
  alone.awaited = field.name;
  alone.assumes = false;
  TRY(bind_values(alone));
  if (alone.out.said.contains(field.name)) {
    binding.out.said.merge(alone.out.said);
    for (size_t at = words.from; at < words.to; ++at) {
      binding.take({at, alone.is_free({at, at + 1}) ? at : at + 1});
    }
    // An address may follow with no label of its own.
    if (sentence.is(words.from, Word::Kind::email) && sentence.is(words.from + 1, ", ;") &&
        words.size() > 2 && takes_postcode(binding.shape)) {
      TRY(bind_postal(binding, {words.from + 2, words.to}));
    }
  } else if (!binding.assumes && alone.out.unclear.empty() && alone.out.said.empty()) {
    // It is passed on as it is, so that the form can say what is wrong with it.
    binding.set(field, sentence.quote(words), words);
  }
  return {};
}

bool is_surname(const Binding& binding, size_t at) {
  const std::string& word = binding.sentence[at];
  return binding.is_write() && !binding.out.said.empty() &&
         !any_holds(binding.findings.names, at) && read_move(word) == Move::none &&
         read_assent(word) == Assent::none && !is_shapes_word(binding.shape, word) &&
         !takes_postcode(binding.shape);
}

/// The free words from `at` that could be a person's name. Empty if there are none.
Span person_at(const Binding& binding, size_t at, bool needs_capital) {
  constexpr size_t kLongestName = 4;
  const Sentence& sentence = binding.sentence;
  const bool has_capitals = has_capital(sentence, at);
  Span name{at, at};
  const auto belongs = [&](size_t word) {
    const bool is_written_so = has_capitals ? (has_capital(sentence, word) &&
                                               !sentence.is(word, "grammar.subjects"_words)) ||
                                                  sentence.is(word, "answers.name_particles"_words)
                                            : !needs_capital && sentence.is_content(word);
    return is_written_so && binding.is_free(word) &&
           (sentence.is_content(word) || word > at || sentence.is_content(word + 1)) &&
           !any_holds(binding.findings.amounts, word);
  };
  while (name.size() < kLongestName && belongs(name.to)) {
    ++name.to;
  }
  return name;
}

}  // namespace

void bind_person(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const Fields fields = binding.open(Type::Kind::string);
  auto field = std::ranges::find(fields, "name", &Field::autocomplete);
  if (field == fields.end() && !named(binding.shape.input, "name")) {
    field = std::ranges::find_if(fields, [](const Field* one) { return holds_name(*one); });
  }
  for (size_t at = binding.scope.from; field != fields.end() && at < binding.scope.to; ++at) {
    const size_t lead = sentence.phrase_before(at, "answers.before_name"_words);
    const bool needs_capital =
        lead == 0 || !"answers.before_name"_words.value(sentence.phrase(at - lead, lead)).empty();
    const Span name = person_at(binding, at, needs_capital);
    const size_t next = name.to + (sentence[name.to] == "," ? 1 : 0);
    const bool stands_alone =
        ends_clause(sentence, at - 1) && name.size() > 1 &&
        (ends_clause(sentence, name.to) || next == name.to) &&
        (sentence.is(next, Word::Kind::email) || binding.tagged_span(**field).overlaps(name));
    // "Friday at ten, Jun Ito": nothing else is written so, in a clause of its own.
    const bool signs = sentence[at - 1] == "," && name.size() == 2 &&
                       ends_clause(sentence, name.to) &&
                       !any_overlaps(binding.findings.names, name) && binding.is_write() &&
                       !takes_postcode(binding.shape);
    // So is a surname alone, at the very end.
    const bool closes = sentence.is(at - 1, ", .") && at > 2 && name.size() == 1 &&
                        without_tail(sentence, {at, sentence.size()}).size() == 1 &&
                        is_surname(binding, at);
    // "Enrol Jun Ito on it": two names in a row are a person's, unless they follow a word of place.
    const bool is_full_name =
        at > 0 && name.size() == 2 && binding.is_write() && has_capital(sentence, at + 1) &&
        !has_capital(sentence, at - 1) && !any_overlaps(binding.findings.names, name) &&
        !any_overlaps(binding.findings.facets, name) &&
        !sentence.is(at - 1, "grammar.prepositions"_words) &&
        !sentence.is(at - 1, "grammar.determiners"_words) && !ends_clause(sentence, at - 1) &&
        !is_real_word(sentence[at + 1], binding.sources.encoder) && !takes_postcode(binding.shape);
    if (name.size() > 0 && (lead > 0 || stands_alone || signs || closes || is_full_name) &&
        !is_possessive(sentence, name.to - 1)) {
      binding.set(**field, sentence.quote(name), name);
      binding.take({at - lead, at});
      return;
    }
  }
}

bool bind_lone_code(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const auto& input = binding.shape.input;
  const size_t from = sentence.is(0, "answers.using"_words) ? 1 : 0;
  const Span words = without_tail(sentence, {from, sentence.size()});
  const std::string typed = sentence.quote(words);
  if (std::ranges::count_if(input, takes_code) != 1 || end_of_codes(sentence, from) < words.to ||
      !looks_like_code(typed) ||
      (!sentence.is(from, Word::Kind::letters) && typed.size() < kShortestNumericCode)) {
    return false;
  }
  binding.set(*std::ranges::find_if(input, takes_code), typed, words);
  return true;
}

Span without_tail(const Sentence& sentence, Span words) {
  const auto shortens = [&](size_t at) {
    return sentence[at] == "." && sentence.is(at - 1, "answers.abbreviations"_words);
  };
  while (words.size() > 1 && !shortens(words.to - 1) &&
         sentence.is(words.to - 1, "answers.tails"_words)) {
    --words.to;
  }
  return words;
}

bool withdraw_answer(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  for (size_t at = 1; at < sentence.size(); ++at) {
    const size_t lead = at - (sentence.is(at - 1, "grammar.determiners"_words) ? 1 : 0);
    for (const Field& field : binding.shape.input) {
      const size_t end = at + sentence.wording_at(at, wordings_of(field));
      const bool is_last = end > at && end == without_tail(sentence, {0, sentence.size()}).to;
      const bool withdraws = field.type.required()
                                 ? sentence.is(lead - 1, "answers.changing"_words)
                                 : sentence.is(lead - 1, "answers.removing"_words);
      if (is_last && withdraws && is_open_text(field) && !field.hidden) {
        binding.out.said.set(field.name, nullptr);
        return true;
      }
    }
  }
  return false;
}

Result<> bind_labelled(Binding& binding) {
  std::vector<Label> labels;
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    if (const auto label =
            label_at(binding, at,
                     !labels.empty() && labels[0].from == 0 && labels[0].to == labels[0].value)) {
      labels.push_back(*label);
      at = label->field->type.kind == Type::Kind::text ? binding.scope.to : label->value;
    }
  }
  for (size_t index = 0; index < labels.size(); ++index) {
    const Label& label = labels[index];
    const size_t next = index + 1 < labels.size() ? labels[index + 1].from : binding.scope.to;
    const Span words{label.value, label.end > 0 ? std::min(label.end, next) : next};
    const size_t before = binding.out.said.size();
    if (label.field->type.kind == Type::Kind::text) {
      binding.set(*label.field, rest_after(binding.sentence, label), words);
    } else if (binding.assumes && !is_open_text(*label.field)) {
      continue;  // In a whole request the other steps find it, with the whole sentence in view.
    } else if (words.size() > 0) {
      TRY(bind_answer(binding, *label.field, without_tail(binding.sentence, words)));
    }
    binding.take({label.from, binding.out.said.size() > before ? label.value : label.from});
  }
  return {};
}

}  // namespace decant
