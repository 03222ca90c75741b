// Enums and booleans, by their values, synonyms and labels.
#include "base/text.hpp"
#include "encoder/encoder.hpp"
#include "resolve/binding.hpp"
#include "search/terms.hpp"
#include "search/things.hpp"

namespace decant {

namespace {

constexpr float kNearInMeaning = 0.55F;
constexpr size_t kMostWordsWeighed = 8;

struct Choice : Span {
  std::string value;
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
              (is_slip_for(sentence[at], wording) &&
               !is_real_word(sentence[at], binding.sources.encoder)));
    };
    length = length == 0 && std::ranges::any_of(wordings, is_meant) ? 1 : length;
    if (at + length > best.to) {
      best = {{at, at + length}, value};
    }
  }
  const bool in_name = std::ranges::any_of(binding.findings.names, [&](const Name& name) {
    return name.solid && name.size() > best.size() && name.overlaps(best);
  });
  const bool is_polite = sentence[at] == "like" && sentence.is(at - 1, "id would wed");
  return best.size() > 0 && binding.is_free(best) && !in_name && !is_polite ? std::optional(best)
                                                                            : std::nullopt;
}

/// When choosing is what a shape is for ("Say that I like or dislike…"), a default would be a
/// guess, so words that are no synonym are weighed by their meaning. Empty if none is near.
std::string value_by_meaning(const Binding& binding, const Field& field) {
  const Sentence& sentence = binding.sentence;
  const Encoder& encoder = binding.sources.encoder;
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
      negative = words.says_any("not dont") ? side : negative;
      if (words.size() == 1) {
        known.emplace_back(side, encoder.embed(wording));
      }
    }
  }
  float best = kNearInMeaning;
  std::optional<size_t> meant;
  bool negated = false;
  size_t weighed = 0;
  for (size_t at = binding.scope.from; at < binding.scope.to && weighed < kMostWordsWeighed; ++at) {
    negated |= sentence.is(at, "not dont isnt doesnt cant never");
    const auto holds = [&](const Name& name) { return name.holds(at); };
    if (!sentence.is_content(at) || std::ranges::any_of(binding.findings.names, holds)) {
      continue;
    }
    ++weighed;
    const Embedding word = encoder.embed(sentence[at]);
    for (const auto& [side, wording] : known) {
      if (const float cosine = dot(word, wording); cosine > best) {
        best = cosine;
        meant = sentence.refusal_before(at) > 0 ? 1 - side : side;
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
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    if (const auto choice = choice_at(binding, field, at)) {
      const size_t refusal = sentence.refusal_before(at);
      const bool is_former = sentence[at - 1] == "from" && sentence[choice->to] == "to";
      (refusal > 0 || is_former ? refused : wanted).push_back(choice->value);
      binding.take({at - refusal, choice->to + sentence.wording_at(choice->to, labels)});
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
    const size_t lead = at - (sentence.is(at - 1, "the some a") ? 1 : 0);
    const size_t answer = label.to + (sentence.is(label.to, ": is =") ? 1 : 0);
    const size_t refusal =
        std::max(sentence.refusal_before(at),
                 sentence.is(lead - 1, "remove drop cancel") ? at - lead + 1 : 0);
    const bool says_no = sentence.is(answer, "no off false");
    const bool says_yes = sentence.is(answer, "yes on true please");
    const bool asked = sentence.is(lead - 1, "with add include including want take plus and");
    const bool is_question = sentence.is(0, "how what whats is does why");
    if (!field.hidden || (!is_question && (refusal > 0 || says_no || says_yes || asked))) {
      binding.set(field, refusal == 0 && !says_no,
                  {asked && refusal == 0 ? lead - 1 : at - refusal,
                   says_no || says_yes ? answer + 1 : label.to});
    }
    return;
  }
}

}  // namespace

void bind_choices(Binding& binding) {
  for (const Field* field : binding.open(Type::Kind::choice)) {
    bind_choice(binding, *field);
  }
  for (const Field& field : binding.shape.input) {
    if (field.type.kind == Type::Kind::boolean &&
        (!field.hidden || binding.shape.effect == Effect::write)) {
      bind_boolean(binding, field);
    }
  }
}

}  // namespace decant
