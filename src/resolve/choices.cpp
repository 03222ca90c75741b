// Enums and booleans, by their values, synonyms and labels.
#include "base/text.hpp"
#include "resolve/binding.hpp"
#include "search/catalogue.hpp"
#include "search/terms.hpp"
#include "search/word_meanings.hpp"

namespace decant {

namespace {

constexpr float kNearInMeaning = 0.55F;
constexpr float kNearerBy = 0.03F;
constexpr size_t kMostWordsWeighed = 8;
/// A real word that is the whole message may still be a typo of a value this long: "deserts".
constexpr size_t kShortestLoneTypo = 6;

struct Choice : Span {
  std::string value;
  bool by_refusal = false;
};

/// "-price" is not said as "price", so a value with a sign is known only by its synonyms, and so
/// is the one that it is the opposite of.
Strings wordings_of_value(const Field& field, const std::string& value) {
  Strings wordings = field.synonyms[value].strings();
  if (!value.starts_with('-') && !has(field.type.values, "-" + value)) {
    wordings.push_back(name_as_words(value));
  }
  return wordings;
}

std::optional<Choice> choice_at(const Binding& binding, const Field& field, size_t at) {
  const Sentence& sentence = binding.sentence;
  Choice best{{at, at}};
  for (const std::string& value : field.type.values) {
    const Strings wordings = wordings_of_value(field, value);
    size_t length = sentence.wording_at(at, wordings);
    const auto is_meant = [&](const std::string& wording) {
      return wording.size() > 3 && sentence.is_content(at) &&
             (stem(wording) == stem(sentence[at]) ||
              (is_typo_of(singular(sentence[at]), wording) &&
               (!is_real_word(sentence[at], binding.sources.encoder) ||
                (sentence.size() == 1 && wording.size() >= kShortestLoneTypo &&
                 edit_distance(singular(sentence[at]), wording) == 1))));
    };
    length = length == 0 && std::ranges::any_of(wordings, is_meant) ? 1 : length;
    if (at + length > best.to) {
      best = {{at, at + length}, value};
    }
    // "No gluten" asks for `gluten-free`.
    const Sentence parts(wordings.empty() ? "" : wordings.back());
    if (best.size() == 0 && parts.size() == 2 && parts.is(1, "refusals.free"_words) &&
        parts[0] == sentence[at] && binding.findings.refusal_of({at, at + 1})) {
      best = {{at, at + 1}, value, true};
    }
  }
  const bool in_name = std::ranges::any_of(binding.findings.names, [&](const Name& name) {
    return name.solid && name.size() > best.size() && name.overlaps(best);
  });
  const bool is_polite = sentence.phrase_before(at + 1, "choices.polite"_words) > 0;
  return best.size() > 0 && binding.is_free(best) && !in_name && !is_polite ? std::optional(best)
                                                                            : std::nullopt;
}

/// When choosing is what a shape is for ("Say that I like or dislike…"), a default would be a
/// guess, so words that are no synonym are weighed by their meaning. Empty if none is near.
std::string value_by_meaning(const Binding& binding, const Field& field) {
  const Sentence& sentence = binding.sentence;
  WordMeanings& meanings = binding.sources.catalogue.meanings();
  const Strings& values = field.type.values;
  const Strings asked = words_of(binding.shape.asks);
  if (values.size() != 2 || !has(asked, values[0]) || !has(asked, values[1]) || !binding.assumes) {
    return "";
  }
  std::vector<std::pair<size_t, Embedding>> known;
  std::optional<size_t> negative;
  for (size_t side = 0; side < 2; ++side) {
    for (const std::string& wording : wordings_of_value(field, values[side])) {
      const Sentence words(wording);
      negative = words.says_any("choices.negations"_words) ? side : negative;
      if (words.size() == 1) {
        known.emplace_back(side, meanings.of(wording));
      }
    }
  }
  float best = kNearInMeaning;
  std::optional<size_t> meant;
  bool negated = false;
  size_t weighed = 0;
  for (size_t at = binding.scope.from; at < binding.scope.to && weighed < kMostWordsWeighed; ++at) {
    negated |= sentence.is(at, "choices.negations"_words);
    if (!sentence.is_content(at) || any_holds(binding.findings.names, at)) {
      continue;
    }
    ++weighed;
    const Embedding word = meanings.of(sentence[at]);
    for (const auto& [side, wording] : known) {
      if (const float cosine = dot(word, wording); cosine > best) {
        best = cosine;
        meant = binding.findings.refusal_of({at, at + 1}) ? 1 - side : side;
      }
    }
  }
  meant = meant || !negated ? meant : negative;
  return meant ? values[*meant] : "";
}

void bind_choice(Binding& binding, const Field& field) {
  const Sentence& sentence = binding.sentence;
  const Strings labels = wordings_of(field);
  Strings wanted;
  Strings refused;
  size_t last = 0;
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    if (const auto choice = choice_at(binding, field, at)) {
      // The value may be the cue's own verb: "I do not like it".
      const Refusal* refusal = binding.findings.refusal_of(*choice);
      const size_t negation = sentence.is(at - 1, "choices.negations"_words) ? 1 : 0;
      const bool is_former =
          sentence.is(at - 1, "grammar.from"_words) && sentence.is(choice->to, "grammar.to"_words);
      if (!wanted.empty() && !field.type.list && field.facet.empty() &&
          is_retracted(sentence, {last, last})) {
        wanted.clear();
      }
      (((refusal || negation > 0) && !choice->by_refusal) || is_former ? refused : wanted)
          .push_back(choice->value);
      last = choice->to + sentence.wording_at(choice->to, labels);
      binding.take(
          {refusal && refusal->whole.from < refusal->from ? refusal->whole.from : at - negation,
           last});
    }
  }
  const Strings& values = field.type.values;
  if (wanted.empty() && refused.size() == 1 && values.size() == 2 && !field.type.optional) {
    wanted.push_back(values[values[0] == refused[0] ? 1 : 0]);
  }
  if (wanted.empty() && refused.empty()) {
    if (std::string value = value_by_meaning(binding, field); !value.empty()) {
      wanted.push_back(std::move(value));
    }
  }
  if (!wanted.empty()) {
    const bool several = field.type.list || (wanted.size() > 1 && !field.facet.empty());
    binding.out.said.set(field.name, several ? Value(wanted) : Value(wanted[0]));
  } else if (!refused.empty() && !field.facet.empty()) {
    binding.out.said.set(field.name, Record{{"not", refused}});
  }
}

/// A hidden one is set only by a write, and only when it is plainly asked for or turned down.
void bind_boolean(Binding& binding, const Field& field) {
  const Sentence& sentence = binding.sentence;
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    const Span label{at, at + sentence.wording_at(at, wordings_of(field))};
    if (label.size() == 0 || !binding.is_free(label)) {
      continue;
    }
    const size_t lead = at - (sentence.is(at - 1, "rows.introductions"_words) ? 1 : 0);
    const size_t answer = label.to + (sentence.is(label.to, "choices.copulas"_words) ? 1 : 0);
    const Refusal* refusal = binding.findings.refusal_of(label);
    const bool is_denied =
        find_phrase(sentence, {clause_around(sentence, at).from, at}, "negation.denial"_words)
            .has_value();
    const bool dropped = is_denied ||
                         find_phrase(sentence, {clause_around(sentence, at).from, at},
                                     "choices.without_doing"_words) ||
                         sentence.is(lead - 1, "choices.dropping"_words) ||
                         sentence.is(lead - 1, "choices.negations"_words);
    const bool says_no = sentence.is(answer, "choices.no"_words);
    const bool answers = says_no || sentence.is(answer, "choices.yes"_words);
    const bool asked = dropped || sentence.is(lead - 1, "choices.asking"_words);
    const bool is_question = sentence.is(0, "grammar.question_words"_words);
    if (!field.hidden || (!is_question && (refusal || answers || asked))) {
      binding.set(field, !refusal && !dropped && !says_no,
                  {refusal ? refusal->whole.from
                   : asked ? lead - 1
                           : at,
                   answers ? answer + 1 : label.to});
    }
    return;
  }
}

/// The value that the word plainly means more than any other. A word that is refused can only mean
/// a value that is free of it: "lactose" for `dairy-free`. Empty if there is none.
std::string value_meant(const Binding& binding, const Field& field, size_t at) {
  const bool refused = binding.findings.refusal_of({at, at + 1}) != nullptr;
  std::vector<std::pair<float, std::string>> near{{0, ""}};
  for (const std::string& value : field.type.values) {
    const Sentence words(name_as_words(value));
    if (!refused || words.is(1, "refusals.free"_words)) {
      near.emplace_back(binding.sources.catalogue.meanings().cosine(
                            binding.sentence[at], refused ? words[0] : words.text()),
                        value);
    }
  }
  // A word for any row, or for the field itself, is none of its values: "vehicle", "size".
  if (const Field* search = search_argument(binding.shape); search && !refused) {
    near.emplace_back(binding.sources.catalogue.meanings().cosine(binding.sentence[at],
                                                                  name_as_words(search->searches)),
                      "");
  }
  std::ranges::sort(near, std::greater());
  return near[0].first >= kNearInMeaning && near[0].first - near[1].first >= kNearerBy
             ? near[0].second
             : "";
}

}  // namespace

void bind_choices_by_meaning(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const Field* search = search_argument(binding.shape);
  Fields fields = binding.open(Type::Kind::choice);
  std::erase_if(fields, [&](const Field* field) {
    return (!search && field->name != binding.awaited) || !field->synonyms.empty();
  });
  size_t weighed = 0;
  for (size_t at = 0; at < sentence.size() && !fields.empty() && weighed < kMostWordsWeighed;
       ++at) {
    // What the rows themselves say is searched for, and is no other word for a value.
    if (!binding.is_free(at) || !sentence.is_content(at) ||
        is_shapes_word(binding.shape, sentence[at]) ||
        sentence.is(at, "choices.dimensions"_words) ||
        (search && binding.sources.role_of(search->searches, sentence[at]) >=
                       (binding.findings.refusal_of({at, at + 1}) ? Role::prose : Role::label))) {
      continue;
    }
    ++weighed;
    for (const Field* field : fields) {
      if (const std::string value = value_meant(binding, *field, at);
          !value.empty() && binding.is_free(at) && !binding.out.said.contains(field->name)) {
        const Refusal* refusal = binding.findings.refusal_of({at, at + 1});
        binding.set(*field, value, refusal ? refusal->whole : Span{at, at + 1});
      }
    }
  }
}

void bind_choices(Binding& binding) {
  for (const Field* field : binding.open(Type::Kind::choice)) {
    bind_choice(binding, *field);
  }
  for (const Field& field : binding.shape.input) {
    if (field.type.kind == Type::Kind::boolean && (!field.hidden || binding.is_write())) {
      bind_boolean(binding, field);
    }
  }
}

}  // namespace decant
