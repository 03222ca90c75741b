#include "resolve/labels.hpp"

#include "base/text.hpp"

namespace decant {

namespace {

struct Label : Span {
  const Field* field = nullptr;
  size_t value = 0;  ///< Where the answer starts.
  size_t end = 0;    ///< Where it ends, if its spelling tells. Otherwise 0.
};

/// The ways of giving a well-known kind of answer without naming the field.
std::string_view openings_for(const Field& field) {
  if (field.autocomplete == "name") {
    return "call me|name it|my names|the names|im called|address it to";
  }
  if (field.autocomplete == "street-address" || field.autocomplete == "address-line1") {
    return "ship to|ship it to|send to|send it to|deliver to|deliver it to|i live at|mail it to";
  }
  return field.autocomplete == "address-level2" ? "i live in" : "";
}

bool is_open_text(const Field& field) {
  const Type::Kind kind = field.type.kind;
  return (kind == Type::Kind::string || kind == Type::Kind::text || kind == Type::Kind::id) &&
         field.facet.empty() && field.searches.empty();
}

/// The end of the codes that start there, each with a digit or in capitals: "SAVE10", "1Z 999 AA1".
size_t end_of_codes(const Sentence& sentence, size_t at) {
  while (sentence.is(at, Word::Kind::digits) || sentence.is(at, Word::Kind::letters)) {
    size_t end = at + 1;
    while (sentence.word(end).joined && !sentence.is(end, ", ; . ! ?")) {
      ++end;
    }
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
    const size_t opening = sentence.phrase_at(at, openings_for(field));
    const bool is_address =
        field.autocomplete == "name" || field.autocomplete == "address-level2" ||
        sentence.text().find_first_of("0123456789", sentence.word(at).end) != std::string::npos;
    if (opening > 0 && !field.hidden && is_address) {
      return Label{{at, at + opening}, &field, at + opening};
    }
    const size_t length = sentence.wording_at(at, wordings_of(field));
    if (at + length > label.to && !field.hidden) {
      label = {{at, at + length}, &field};
    }
  }
  if (!label.field) {
    return std::nullopt;
  }
  // In "email address" the first word says which, and in "shipping address" the second.
  if (sentence.is(label.to, "address number code") &&
      label.field->type.kind == Type::Kind::choice) {
    return std::nullopt;
  }
  label.to += sentence.is(label.to, "address number") ? 1 : 0;
  size_t link = sentence.phrase_at(
      label.to,
      ":|=|-|is|is :|is actually|is now|should be|will be|"
      "should say|should read|saying|that says|says|reading|, its|, it is|is wrong , its");
  if (link == 0 && sentence[label.to] == "to" &&
      sentence.says_any("change set update correct switch")) {
    link = 1;
  }
  const bool opens = at == 0 || in_list || sentence.is(at - 1, ", ; . and");
  const bool stands_for_itself =
      label.field->name == binding.awaited && at == 0 && label.field->type.kind == Type::Kind::text;
  label.value = label.to + link;
  // An optional code needs no other sign: "use code SAVE10", "with tracking 9400 1000".
  const Type& type = label.field->type;
  const bool takes_code = type.kind == Type::Kind::string && !type.required() &&
                          label.field->autocomplete.empty() && is_open_text(*label.field);
  if (const size_t end = end_of_codes(sentence, label.value); takes_code && end > label.value) {
    label.end = std::min(end, binding.scope.to);
    return label;
  }
  const bool is_terse = opens && !stands_for_itself && !sentence.is(label.value, "of to for and") &&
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

/// A typed field reads the words as if they were all that had been said, and asked for.
Result<> bind_answer(Binding& binding, const Field& field, Span words) {
  const Sentence& sentence = binding.sentence;
  if (is_open_text(field)) {
    if (!field.autocomplete.empty() && TRY(bind_postal(binding, words))) {
      return {};
    }
    const auto ends = [&](size_t at) {
      return sentence.is(at, Word::Kind::email) ||
             sentence.phrase_at(at, "and i|and my|, i|, not|not|instead of") > 0;
    };
    for (size_t at = words.to - 1; at > words.from; --at) {
      words.to = ends(at) ? at : words.to;
    }
    words = without_tail(sentence, words);
    binding.set(field, sentence.quote(words), words);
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
  } else if (!binding.assumes && alone.out.unclear.empty() && alone.out.said.empty()) {
    // It is passed on as it is, so that the form can say what is wrong with it.
    binding.set(field, sentence.quote(words), words);
  }
  return {};
}

}  // namespace

Span without_tail(const Sentence& sentence, Span words) {
  const auto shortens = [&](size_t at) {
    return sentence[at] == "." && sentence.is(at - 1, "jr sr inc ltd co");
  };
  while (words.size() > 1 && !shortens(words.to - 1) &&
         sentence.is(words.to - 1,
                     ", ; . ! and my the our with please thanks "
                     "instead shipping delivery")) {
    --words.to;
  }
  return words;
}

bool withdraw_answer(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  for (size_t at = 1; at < sentence.size(); ++at) {
    const size_t lead = at - (sentence.is(at - 1, "the my a") ? 1 : 0);
    for (const Field& field : binding.shape.input) {
      const size_t end = at + sentence.wording_at(at, wordings_of(field));
      const bool is_last = end > at && end == without_tail(sentence, {0, sentence.size()}).to;
      const bool withdraws = field.type.required()
                                 ? sentence.is(lead - 1, "change edit fix wrong different update")
                                 : sentence.is(lead - 1, "no remove delete drop without");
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
