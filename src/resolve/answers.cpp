// A typed message, taken as an answer to the form on screen or a correction of it.
#include "base/text.hpp"
#include "language/assent.hpp"
#include "language/dates.hpp"
#include "language/words.hpp"
#include "resolve/labels.hpp"
#include "resolve/reading.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

using How = FormAnswer::How;

constexpr size_t kShortestMessage = 5;
constexpr size_t kLongestTypo = 4;
constexpr size_t kLongestTitle = 8;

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
  const Field* awaited = named(binding.shape.input, binding.awaited);
  const auto lead_at = [&](size_t at) {
    return std::max(
        sentence.phrase_at(at, "answers.introductions"_words),
        awaited && holds_name(*awaited) ? sentence.phrase_at(at, "answers.naming"_words) : 0);
  };
  while (const size_t lead = lead_at(words.from)) {
    words.from += lead;
  }
  for (words.to = words.from; binding.is_free(words.to);) {
    ++words.to;
  }
  if (const auto tail = awaited && holds_name(*awaited)
                            ? find_phrase(sentence, words, "answers.after_name"_words)
                            : std::nullopt) {
    words.to = tail->from;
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

bool is_question(const Sentence& sentence) {
  return sentence.is(0, "answers.questions"_words) &&
         !sentence.is(1, "answers.not_questions"_words);
}

/// Whether the value could not be mistaken for the text that is awaited, as "May" or "12" could.
bool is_unmistakable(const Binding& binding, const Record::Entry& entry) {
  using enum Type::Kind;
  const Sentence& sentence = binding.sentence;
  const Field& field = *named(binding.shape.input, entry.first);
  const Field* awaited = named(binding.shape.input, binding.awaited);
  const bool is_phrase = sentence.size() > 1;
  switch (field.type.kind) {
    case choice:
      return is_phrase || sentence[0] == fold(entry.second.text());
    case date:
    case daterange:
    case time:
    case timestamp:
    case integer:
      return is_phrase && awaited && holds_name(*awaited);
    default:
      return field.type.kind == email || field.type.kind == boolean ||
             field.autocomplete == "name" || field.autocomplete.starts_with("country");
  }
}

/// Whether the words give an argument the row that another already has.
bool repeats_a_row(const Binding& binding) {
  return std::ranges::any_of(binding.shape.input, [&](const Field& field) {
    return std::ranges::any_of(binding.shape.input, [&](const Field& other) {
      return &other != &field && !field.type.entity.empty() &&
             other.type.entity == field.type.entity && binding.out.said[field.name].truthy() &&
             binding.out.said[field.name] == binding.value_of(other);
    });
  });
}

/// "Lovely weather today": the day belongs to the chat before it, and moves no date that was given.
bool only_dates_chat(const Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const auto moves_given_date = [&](const Record::Entry& entry) {
    const Type::Kind kind = named(binding.shape.input, entry.first)->type.kind;
    return (kind == Type::Kind::date || kind == Type::Kind::daterange) &&
           binding.known.contains(entry.first) && entry.first != binding.awaited;
  };
  const auto follows_chat = [&](const When& when) {
    const size_t before = when.from - 1;
    return sentence.is_content(before) && binding.is_free(before) &&
           !sentence.is(before, "answers.answering"_words) &&
           !sentence.is(before, "answers.before_day"_words) &&
           !describes_shape(binding.shape, sentence[before]);
  };
  const auto dates = find_dates(sentence, {binding.sources.locale(), binding.sources.today()});
  return dates.size() == 1 && follows_chat(dates[0]) && !sounds_like_request(sentence.text()) &&
         !sentence.is(0, "answers.objecting"_words) &&
         std::ranges::all_of(binding.out.said, moves_given_date);
}

/// "Oops, it is 21 Elm Street": an answer that was given, said again with one word changed.
bool bind_respelled(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  if (!sentence.says_any("answers.correcting"_words) && binding.findings.refusals.empty() &&
      !sentence.says_any("answers.objecting"_words)) {
    return false;
  }
  for (const Field& field : binding.shape.input) {
    const Sentence given(is_open_text(field) ? binding.known[field.name].text() : "");
    for (Span words{0, given.size()}; words.size() > 1 && words.to <= sentence.size();
         ++words.from, ++words.to) {
      size_t changed = 0;
      for (size_t at = 0; at < given.size(); ++at) {
        const bool alike = !is_stop_word(sentence[words.from + at]) &&
                           sentence.word(words.from + at).kind == given.word(at).kind;
        changed += sentence[words.from + at] == given[at] ? 0 : alike ? 1 : 2;
      }
      if (changed != 1) {
        continue;
      }
      Binding trial = binding;
      trial.set(field, sentence.quote(words), words);
      for (const Refusal& refusal : binding.findings.refusals) {
        trial.take(refusal.whole.from >= words.to ? refusal.whole : Span());
      }
      if (trial.leaves_only("answers.answering"_words)) {
        binding.out = trial.out;
        return true;
      }
    }
  }
  return false;
}

/// How surely the message is typed values for the form. While any text would do as the answer, a
/// number or a name is that text.
Result<How> bind_corrections(Binding& binding, const Field* awaited) {
  const Sentence& sentence = binding.sentence;
  if (awaited) {
    choose_by_number(binding, *awaited);
  }
  for (size_t at = 0; at < sentence.size(); ++at) {
    // "One sec" is no count.
    const size_t length = sentence.phrase_at(at, "moves.hesitation"_words);
    binding.take({at, length > 1 && sentence.is(at, "grammar.one"_words) ? at + length : at});
  }
  TRY(bind_values(binding));
  bind_person(binding);
  bind_choices_by_meaning(binding);
  for (size_t at = 0; at < sentence.size(); ++at) {
    for (const Field& field : binding.shape.input) {
      const size_t length = sentence.wording_at(at, wordings_of(field));
      binding.take({at, binding.out.said.contains(field.name) ? at + length : at});
    }
  }
  for (const Amount& amount : binding.findings.amounts) {
    // The "pairs" of "four pairs", and the "of them" of "two of them".
    const size_t tail =
        std::max<size_t>("rows.counters"_words.has(singular(sentence[amount.to])) ? 1 : 0,
                         sentence.phrase_at(amount.to, "answers.of_them"_words));
    binding.take({amount.to, binding.is_free(amount) ? amount.to : amount.to + tail});
  }
  const Record& said = binding.out.said;
  const bool corrects = sentence.says_any("answers.correcting"_words) || binding.is_relative;
  const bool is_plain = std::ranges::all_of(
      said, [&](const Record::Entry& entry) { return is_unmistakable(binding, entry); });
  if ((said.empty() && binding.out.unclear.empty()) || is_question(sentence) ||
      (!corrects && !said.empty() && only_dates_chat(binding)) ||
      (awaited && is_open_text(*awaited) && !corrects && !is_plain &&
       !sentence.is(0, "answers.objecting"_words))) {
    return How::none;
  }
  for (const Refusal& refusal : binding.findings.refusals) {
    binding.take(said.empty() ? Span() : refusal.whole);
  }
  // Whatever came before "no wait" is taken back, once a value has been given.
  if (const auto cue = find_phrase(sentence, binding.scope, "refusals.corrections"_words);
      cue && awaited && said.contains(awaited->name) && !is_open_text(*awaited)) {
    binding.take({0, cue->to});
  }
  if (repeats_a_row(binding)) {
    binding.out.said = {};
    return How::none;
  }
  const bool only_values = binding.leaves_only("answers.answering"_words);
  TRY(report_leftovers(binding));
  const auto changes = [&](const Record::Entry& entry) {
    return binding.known[entry.first] != entry.second;
  };
  const auto is_row = [&](const Record::Entry& entry) {
    const Field& field = *named(binding.shape.input, entry.first);
    return field.type.kind == Type::Kind::reference && field.type.required() && changes(entry);
  };
  const bool fits =
      std::ranges::any_of(said, changes) &&
      (corrects || (std::ranges::none_of(said, is_row) && awaited &&
                    (is_open_text(*awaited) ? is_plain : said.contains(awaited->name))));
  const auto flips_switch = [&](const Record::Entry& entry) {
    return entry.second == Value(false) && changes(entry);
  };
  if (only_values || std::ranges::any_of(said, flips_switch) ||
      (binding.is_relative && !sounds_like_request(sentence.text()))) {
    return How::certain;
  }
  const auto is_new_subject = [&](const Record::Entry& entry) {
    return is_row(entry) && binding.known.contains(entry.first) &&
           !sentence.says_any("answers.objecting"_words);
  };
  const bool amends = std::ranges::any_of(said, changes) && binding.out.unclear.empty() &&
                      std::ranges::none_of(said, is_new_subject) &&
                      !sentence.says_any("answers.meanwhile"_words);
  return fits ? How::possible : amends ? How::amends : How::none;
}

/// Whether the words are only hesitation or grammar, as no name, street or city is.
bool says_nothing(const Sentence& sentence, Span words) {
  for (size_t at = words.from; at < words.to; ++at) {
    const bool is_slight =
        sentence.is(at, Word::Kind::mark) || sentence.is(at, "answers.fillers"_words) ||
        (is_stop_word(sentence[at]) && (words.size() > 1 || !has_capital(sentence, at)));
    if (!is_slight) {
      return false;
    }
  }
  return true;
}

/// A person's name has at most one word of grammar that is not written as a name, and no "my day".
bool is_remark(const Sentence& sentence, Span words) {
  size_t grammar = 0;
  for (size_t at = words.from; at < words.to; ++at) {
    if (sentence.is(at, "grammar.definite"_words) && words.size() > 2 && at > 0 &&
        !has_capital(sentence, at) && !has_capital(sentence, at + 1) &&
        !sentence.is(at - 1, "answers.naming"_words)) {
      return true;
    }
    grammar += is_stop_word(sentence[at]) && (at == 0 || !has_capital(sentence, at)) ? 1 : 0;
  }
  return grammar > 1;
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
bool only_names_rows(Binding binding) {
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
  return names_some && binding.leaves_only("answers.only_things"_words);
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
    // A message may well mention what another shape does.
    const bool is_message = field.type.required() && sentence.size() >= kShortestMessage;
    return says_nothing(sentence, binding.scope)
               ? FormAnswer()
               : FormAnswer{is_message ? How::certain : How::possible,
                            {{{field.name, trim(sentence.text())}}}};
  }
  const Span words = bare_answer(binding);
  const bool is_whole = words.from == 0 && words.to == sentence.size();
  const std::string text = is_whole ? std::string(trim(sentence.text())) : sentence.quote(words);
  const bool has_form = !is_open_text(field) || !field.type.pattern.empty();
  const bool is_valid = static_cast<bool>(coerce(field, text, binding.sources.locale()));
  const bool is_request = sounds_like_request(sentence.text()) ||
                          (sentence.phrase_at(0, "moves.hesitation"_words) > 1 &&
                           text.find_first_of("0123456789") == std::string::npos);
  if (text.empty() || is_request || says_nothing(sentence, words) ||
      (holds_name(field) && is_remark(sentence, words)) ||
      (!field.autocomplete.empty() && is_open_text(field) && only_names_rows(binding)) ||
      (has_form && !is_valid && words.size() > kLongestTypo)) {
    return FormAnswer();
  }
  const bool is_row = field.type.kind == Type::Kind::reference;
  // A country that is not served is still an answer, which the form must refuse.
  if (is_row && words.size() > kLongestTitle) {
    return FormAnswer();
  }
  if (is_row && field.autocomplete.empty()) {
    const std::string id = TRY(choice_titled(binding, field, text));
    return FormAnswer{id.empty() ? How::unlikely : How::certain,
                      {{{field.name, id.empty() ? text : id}}}};
  }
  if (holds_name(field) && find_phrase(sentence, binding.scope, "answers.after_name"_words)) {
    return FormAnswer{How::certain, {{{field.name, text}}}};
  }
  const bool is_far_off = has_form && !is_valid && !is_row && words.size() > 2 &&
                          text.find_first_of("0123456789@") == std::string::npos;
  return FormAnswer{has_form && is_valid && !is_row ? How::certain
                    : is_far_off                    ? How::unlikely
                                                    : How::possible,
                    {{{field.name, text}}}};
}

/// Of "no title needed, just put Ann Lee", the last two words.
Span name_at_end(const Sentence& sentence, Span words) {
  constexpr size_t kLongestName = 4;
  Span name{words.to, words.to};
  while (name.from > words.from && has_capital(sentence, name.from - 1)) {
    --name.from;
  }
  return words.size() > kLongestName && name.size() > 1 ? name : words;
}

/// What comes before the first label answers the question: "Ann Lee, email ann@example.com".
Result<FormAnswer> with_labels(Binding& labelled, const Field* awaited) {
  const Sentence& sentence = labelled.sentence;
  const Span first = bare_answer(labelled);
  Binding rest = labelled;
  if (TRY(bind_corrections(rest, nullptr)) == How::certain) {
    return FormAnswer{How::certain, rest.out};
  }
  const bool is_grammar = sentence.is(first.from, "answers.answering"_words) ||
                          sounds_like_request(sentence.text()) || first.size() == 0;
  if (!is_grammar && !TRY(bind_postal(labelled, first)) && awaited && is_open_text(*awaited) &&
      !labelled.out.said.contains(awaited->name)) {
    const Span words = holds_name(*awaited) ? name_at_end(sentence, first) : first;
    labelled.set(*awaited, sentence.quote(words), words);
  }
  TRY(bind_values(labelled));
  return FormAnswer{How::certain, labelled.out};
}

/// The form's empty name field, if the whole message is a name and another field is awaited.
const Field* name_given_early(const Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const auto field = std::ranges::find(binding.shape.input, "name", &Field::autocomplete);
  const auto is_written_so = [&](size_t at) {
    return sentence.is_content(at) && has_capital(sentence, at);
  };
  const bool is_name =
      binding.findings.names.empty() && is_written_so(0) &&
      (sentence.size() == 2
           ? is_written_so(1)
           : sentence.size() == 1 && !is_real_word(sentence[0], binding.sources.encoder));
  return is_name && field != binding.shape.input.end() && !binding.known.contains(field->name)
             ? &*field
             : nullptr;
}

/// The form's email field, if the words say little but an address.
const Field* address_given_early(const Binding& binding) {
  const Sentence& sentence = binding.sentence;
  size_t addresses = 0;
  size_t others = 0;
  for (size_t at = 0; at < sentence.size(); ++at) {
    addresses += sentence.is(at, Word::Kind::email) ? 1 : 0;
    others += sentence.is_content(at) ? 1 : 0;
  }
  const Fields fields = binding.open(Type::Kind::email);
  return addresses == 1 && others <= 2 && !fields.empty() ? fields[0] : nullptr;
}

/// "Ann Lee, AB12 CDE": a code, a telephone number or a corrected email is known by its spelling,
/// and what is written as a name beside it is one.
Result<std::optional<Arguments>> as_code_and_name(Binding binding) {
  const Sentence& sentence = binding.sentence;
  const auto& input = binding.shape.input;
  if (!takes_postcode(binding.shape)) {
    bind_telephone(binding);
    bind_code(binding);
  }
  const bool has_code = !binding.out.said.empty();
  if (!has_code) {
    const Fields addresses = binding.open(Type::Kind::email);
    const Field* address = sentence.says_any("answers.correcting"_words) && !addresses.empty()
                               ? addresses[0]
                               : nullptr;
    const bool ends_with_it = address && binding.known.contains(address->name) &&
                              sentence.is(sentence.size() - 1, Word::Kind::email) &&
                              sentence[sentence.size() - 2] == ":";
    return ends_with_it
               ? std::optional(Arguments{{{address->name, lower(sentence[sentence.size() - 1])}}})
               : std::nullopt;
  }
  TRY(bind_values(binding));
  bind_person(binding);
  const auto name = std::ranges::find_if(input, holds_name);
  Span words;
  for (size_t at = 0; at < sentence.size() && name != input.end() &&
                      !binding.known.contains(name->name) && !binding.out.said.contains(name->name);
       ++at) {
    const bool is_part = binding.is_free(at) && sentence.is_content(at) &&
                         has_capital(sentence, at) && !sentence.is(at, "answers.answering"_words) &&
                         !is_shapes_word(binding.shape, sentence[at]);
    words = !is_part                             ? words
            : words.to == at && words.size() > 0 ? Span{words.from, at + 1}
            : words.size() > 1                   ? words
                                                 : Span{at, at + 1};
  }
  if (words.size() > 0 && ends_clause(sentence, words.to)) {
    binding.set(*name, sentence.quote(words), words);
  }
  return binding.out;
}

/// Without a figure or a country, "Lee, Jr." is one answer that holds a comma.
Result<FormAnswer> as_address(Binding postal) {
  const Sentence& sentence = postal.sentence;
  const bool only_corrects =
      sentence.says_any("answers.apologising"_words) && !takes_postcode(postal.shape);
  if (only_corrects || sounds_like_request(sentence.text()) ||
      !TRY(bind_postal(postal, bare_answer(postal)))) {
    return FormAnswer();
  }
  const bool has_figures = sentence.text().find_first_of("0123456789@") != std::string::npos;
  const bool has_country = std::ranges::any_of(postal.shape.input, [&](const Field& field) {
    return field.autocomplete.starts_with("country") && postal.out.said.contains(field.name);
  });
  if (!has_figures && (postal.awaited.empty() || !has_country)) {
    return FormAnswer();
  }
  return FormAnswer{has_figures ? How::certain : How::possible, postal.out};
}

}  // namespace

Result<FormAnswer> Reading::answer(const OpenForm& form) const {
  const Findings findings = limited_to(*all_, vocabulary_of(form.shape));
  const Sentence& sentence = findings.sentence;
  const Field* awaited = named(form.shape.input, form.awaited);
  const bool wants_prose = awaited && awaited->type.kind == Type::Kind::text;
  const Binding blank = binding_for(findings, form);

  if (const auto parts =
          wants_prose || is_question(sentence) ? std::nullopt : TRY(as_code_and_name(blank))) {
    return FormAnswer{How::certain, *parts};
  }
  Binding labelled = blank;
  if (!is_question(sentence)) {
    TRY(bind_labelled(labelled));
  }
  const bool starts_labelled = !labelled.is_free({0, std::min<size_t>(sentence.size(), 4)});
  if (!labelled.out.said.empty() && (!wants_prose || starts_labelled)) {
    return with_labels(labelled, awaited);
  }
  // A name beside an email is plain, whatever was said before them.
  if (Binding signed_off = blank;
      !wants_prose && sentence.is(without_tail(sentence, blank.scope).to - 1, Word::Kind::email) &&
      sentence.says_any(": .")) {
    bind_person(signed_off);
    if (!signed_off.out.said.empty()) {
      TRY(bind_values(signed_off));
      return FormAnswer{How::certain, signed_off.out};
    }
  }
  if (const Field* address = wants_prose ? address_given_early(blank) : nullptr) {
    Binding early = blank;
    TRY(bind_values(early));
    return FormAnswer{How::certain, {{{address->name, early.out.said[address->name]}}}};
  }
  Binding typed = blank;
  const bool takes_any_text = awaited && is_open_text(*awaited);
  if ((!wants_prose && withdraw_answer(typed)) || (!takes_any_text && bind_lone_code(typed)) ||
      bind_respelled(typed)) {
    return FormAnswer{How::certain, typed.out};
  }
  const How how = TRY(bind_corrections(typed, awaited));
  clear_overruled(form, typed.out);
  if (how == How::certain) {
    return FormAnswer{how, typed.out};
  }
  if (FormAnswer address = wants_prose ? FormAnswer() : TRY(as_address(blank));
      address.how != How::none) {
    return address;
  }
  if ((how == How::possible && !wants_prose) ||
      (awaited && !takes_any_text && typed.out.said.contains(awaited->name))) {
    return FormAnswer{How::possible, typed.out};
  }
  if (how == How::amends && (!takes_any_text || sentence.is(0, "answers.objecting"_words))) {
    return FormAnswer{how, typed.out};
  }
  if (const Field* name = takes_any_text ? nullptr : name_given_early(blank)) {
    return FormAnswer{How::possible, {{{name->name, trim(sentence.text())}}}};
  }
  return awaited ? as_awaited(blank, *awaited) : FormAnswer();
}

}  // namespace decant
