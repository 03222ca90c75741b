// A typed message, taken as an answer to the form on screen or a correction of it.
#include "base/text.hpp"
#include "language/assent.hpp"
#include "resolve/labels.hpp"
#include "resolve/reading.hpp"

namespace decant {

namespace {

using How = FormAnswer::How;

/// What may stand around a value without making the message about something else.
constexpr std::string_view kAnswering =
    "a about actually after all also am an and apply are arrive arriving at be better but by can "
    "change check choose correct could departing do enter fine for from go good guess have hmm "
    "how i id ill im in instead is it its just leave leaving let lets like live make maybe me "
    "mean meant move my need no not now of oh ok okay on one ones only oops option our out pick "
    "please pls prefer rather redeem say send set ship should so sorry stay staying switch take "
    "than thank thanks that thats the them then there these think this those to try update us use "
    "wait want was we well were will with works would wrong x yeah yes you";

constexpr std::string_view kIntroductions =
    "its|it is|that is|thats|this is|im|i am|sure ,|ok ,|okay ,|yes ,|hi ,|oh ,|sorry ,|use|try";

bool takes_any_text(const Field& field) {
  return field.facet.empty() &&
         (field.type.kind == Type::Kind::string || field.type.kind == Type::Kind::text ||
          field.type.kind == Type::Kind::id);
}

Binding binding_for(const Findings& findings, const OpenForm& form) {
  Binding binding(findings, form.shape, {0, findings.sentence.size()});
  binding.known = form.args;
  binding.awaited = form.awaited;
  binding.assumes = false;
  return binding;
}

/// The words that are left, without "it's" or "I am" before them.
Span bare_answer(const Binding& binding) {
  const Sentence& sentence = binding.sentence;
  Span words{0, 0};
  while (const size_t lead = sentence.phrase_at(words.from, kIntroductions)) {
    words.from += lead;
  }
  for (words.to = words.from; binding.is_free({words.to, words.to + 1});) {
    ++words.to;
  }
  return without_tail(sentence, words);
}

/// An option of the awaited field by its place: "2", "the second".
void choose_by_number(Binding& binding, const Field& field) {
  const Findings& findings = binding.findings;
  const std::vector<Listed>& screen = binding.sources.situation.screen;
  const bool is_listed = !screen.empty() && screen[0].entity == field.type.entity;
  const Strings& options =
      field.type.kind == Type::Kind::reference && is_listed ? screen[0].ids : field.type.values;
  double place = 0;
  if (findings.sentence.size() == 1 && findings.amounts.size() == 1) {
    place = findings.amounts[0].value;
  } else if (field.type.kind == Type::Kind::choice && findings.pointers.size() == 1) {
    place = findings.pointers[0].place;
    place += place < 0 ? static_cast<double>(options.size() + 1) : 0;
  }
  const bool is_value = has(field.type.values, findings.sentence[0]);
  if (place >= 1 && place <= static_cast<double>(options.size()) && !is_value) {
    binding.set(field, options[static_cast<size_t>(place) - 1],
                findings.pointers.empty() ? binding.scope : Span(findings.pointers[0]));
  }
}

/// Typed values, if the message holds nothing else. While any text would do as the answer, a
/// number or a name is that text.
Result<bool> bind_corrections(Binding& binding, const Field* awaited) {
  const Sentence& sentence = binding.sentence;
  if (awaited) {
    choose_by_number(binding, *awaited);
  }
  TRY(bind_values(binding));
  for (size_t at = 0; at < sentence.size(); ++at) {
    for (const Field& field : binding.shape.input) {
      const size_t length = sentence.wording_at(at, wordings_of(field));
      binding.take({at, binding.out.said.contains(field.name) ? at + length : at});
    }
  }
  const bool corrects = sentence.says_any("change make actually instead switch meant update use");
  const bool is_plain = std::ranges::all_of(binding.out.said, [&](const Record::Entry& entry) {
    const Field& field = *named(binding.shape.input, entry.first);
    return field.type.kind == Type::Kind::email ||
           (field.type.kind == Type::Kind::choice &&
            (sentence.size() > 1 || sentence[0] == fold(entry.second.text()))) ||
           field.type.kind == Type::Kind::boolean || field.autocomplete.starts_with("country");
  });
  const bool asks =
      sentence.is(0, "do is are how what") && sentence[1] != "about" && !sentence.is(1, "it that");
  return (!binding.out.said.empty() || !binding.out.unclear.empty()) && !asks &&
         binding.leaves_only(kAnswering) &&
         (!awaited || !takes_any_text(*awaited) || corrects || is_plain);
}

/// The facets that were said of one row do not carry over to the row that replaces it.
void clear_overruled(const OpenForm& form, Arguments& arguments) {
  for (const Field& chosen : form.shape.input) {
    const bool is_new = chosen.type.kind == Type::Kind::reference && chosen.type.required() &&
                        arguments.said[chosen.name].truthy() && form.args[chosen.name].truthy() &&
                        arguments.said[chosen.name] != form.args[chosen.name];
    for (const Field& field : form.shape.input) {
      if (is_new && field.hidden && !field.facet.empty() && form.args.contains(field.name) &&
          !arguments.said.contains(field.name)) {
        arguments.said.set(field.name, nullptr);
      }
    }
  }
}

/// "Blue mugs" is nobody's name or street.
bool only_names_goods(Binding binding) {
  bool names_some = false;
  for (const Name& name : binding.findings.names) {
    if (name.solid && !name.titled.empty() &&
        !binding.sources.spec.entity(name.entity)->facets.empty()) {
      names_some |= name.size() > 1 || binding.sentence[name.from].ends_with('s');
      binding.take(name);
    }
  }
  for (const FacetWord& facet : binding.findings.facets) {
    binding.take(facet.whole);
  }
  return names_some && binding.leaves_only("a the some please");
}

/// The one choice on screen whose title starts with the text: "$50" of "$50.00". Empty if none.
Result<std::string> choice_titled(const Binding& binding, const Field& field,
                                  const std::string& text) {
  const std::vector<Listed>& screen = binding.sources.situation.screen;
  if (screen.empty() || screen[0].entity != field.type.entity) {
    return std::string();
  }
  const Entity& entity = *binding.sources.spec.entity(field.type.entity);
  const std::string start = fold(text);
  Strings ids;
  for (const Record& row : TRY(binding.sources.rows(entity).list({{{"id", screen[0].ids}}}))) {
    const std::string title = fold(row["_title"].text()) + " ";
    if (title.starts_with(start) &&
        std::isalnum(static_cast<unsigned char>(title[start.size()])) == 0) {
      ids.push_back(row["id"].text());
    }
  }
  return ids.size() == 1 ? ids[0] : std::string();
}

Result<FormAnswer> as_awaited(const Binding& binding, const Field& field) {
  const Sentence& sentence = binding.sentence;
  if (field.type.kind == Type::Kind::text) {
    return FormAnswer{How::possible, {{{field.name, trim(sentence.text())}}}};
  }
  const Span words = bare_answer(binding);
  const bool is_whole = words.from == 0 && words.to == sentence.size();
  const std::string text = is_whole ? std::string(trim(sentence.text())) : sentence.quote(words);
  const bool has_form = !takes_any_text(field) || !field.type.pattern.empty();
  const bool is_valid = static_cast<bool>(coerce(field, text, binding.sources.locale()));
  const bool is_request = sounds_like_request(sentence.text());
  constexpr size_t kLongestSlip = 4;
  if (text.empty() || is_request ||
      (!field.autocomplete.empty() && takes_any_text(field) && only_names_goods(binding)) ||
      (has_form && !is_valid && words.size() > kLongestSlip)) {
    return FormAnswer();
  }
  const bool is_row = field.type.kind == Type::Kind::reference;
  // A country that is not served is still an answer, which the form must refuse.
  if (is_row && field.autocomplete.empty()) {
    const std::string id = TRY(choice_titled(binding, field, text));
    return FormAnswer{id.empty() ? How::unlikely : How::certain,
                      {{{field.name, id.empty() ? text : id}}}};
  }
  return FormAnswer{has_form && is_valid && !is_row ? How::certain : How::possible,
                    {{{field.name, text}}}};
}

}  // namespace

Result<FormAnswer> Reading::answer(const OpenForm& form) const {
  const Sentence& sentence = findings_->sentence;
  const Field* awaited = named(form.shape.input, form.awaited);
  const bool wants_prose = awaited && awaited->type.kind == Type::Kind::text;
  const bool is_request = sounds_like_request(sentence.text());

  Binding labelled = binding_for(*findings_, form);
  if (!sentence.is(0, "what whats how where when why which is does do")) {
    TRY(bind_labelled(labelled));
  }
  const bool starts_labelled = !labelled.is_free({0, std::min<size_t>(sentence.size(), 4)});
  if (!labelled.out.said.empty() && (!wants_prose || starts_labelled)) {
    // What comes before the first label answers the question: "Ann Lee, email ann@example.com".
    const Span first = bare_answer(labelled);
    Binding rest = labelled;
    const bool only_values = TRY(bind_corrections(rest, nullptr));
    const bool is_grammar = sentence.is(first.from, kAnswering) || is_request || first.size() == 0;
    if (!only_values && !is_grammar && !TRY(bind_postal(labelled, first)) && awaited &&
        takes_any_text(*awaited) && !labelled.out.said.contains(awaited->name)) {
      labelled.set(*awaited, sentence.quote(first), first);
    }
    return FormAnswer{How::certain, only_values ? rest.out : labelled.out};
  }

  Binding typed = binding_for(*findings_, form);
  if (!wants_prose && withdraw_answer(typed)) {
    return FormAnswer{How::certain, typed.out};
  }
  if (TRY(bind_corrections(typed, awaited))) {
    clear_overruled(form, typed.out);
    return FormAnswer{How::certain, typed.out};
  }
  Binding postal = binding_for(*findings_, form);
  if (!wants_prose && !is_request && TRY(bind_postal(postal, bare_answer(postal)))) {
    const bool has_figures = sentence.text().find_first_of("0123456789@") != std::string::npos;
    // Without a figure or a country, "Lee, Jr." is one answer that holds a comma.
    const bool has_country = std::ranges::any_of(form.shape.input, [&](const Field& field) {
      return field.autocomplete.starts_with("country") && postal.out.said.contains(field.name);
    });
    if (has_figures || (awaited && has_country)) {
      return FormAnswer{has_figures ? How::certain : How::possible, postal.out};
    }
  }
  if (awaited && !takes_any_text(*awaited) && typed.out.said.contains(awaited->name)) {
    return FormAnswer{How::possible, typed.out};
  }
  if (!awaited) {
    return FormAnswer();
  }
  return as_awaited(binding_for(*findings_, form), *awaited);
}

}  // namespace decant
