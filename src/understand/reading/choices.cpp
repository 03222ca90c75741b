// Enums and booleans, by their values, synonyms and labels.
#include "base/text.hpp"
#include "search/terms.hpp"
#include "understand/reading/binding.hpp"

namespace decant {

namespace {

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
