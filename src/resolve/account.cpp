// How much of a sentence a shape's arguments account for.
#include <algorithm>

#include "base/text.hpp"
#include "language/assent.hpp"
#include "language/words.hpp"
#include "language/words_literal.hpp"
#include "resolve/actions.hpp"
#include "resolve/binding.hpp"
#include "resolve/changes.hpp"
#include "resolve/current.hpp"
#include "resolve/days.hpp"
#include "resolve/labels.hpp"
#include "resolve/reading.hpp"
#include "resolve/spans.hpp"
#include "spec/builtin.hpp"

namespace decant {

namespace {

/// The dates, times and numbers that no argument took, and that do not say which row is meant.
Result<size_t> count_values_left(const Binding& binding) {
  const std::vector<Subject> subjects = TRY(subjects_of(binding));
  const auto is_stray_date = [&](const When& when) {
    // "Tonight" only says that it is soon.
    return !binding.findings.refusal_of(when) && when.last > binding.sources.today() &&
           std::ranges::none_of(subjects, [&](const Subject& subject) {
             return falls_on(binding, when, *subject.entity, subject.rows[0]);
           });
  };
  const auto is_stray_count = [&](const Amount& amount) {
    const Sentence& sentence = binding.sentence;
    const bool is_measure = sentence.is(amount.to, "roles.units"_words) ||
                            sentence.phrase_before(amount.from, "roles.asides"_words) > 0 ||
                            sentence.is(amount.from, "grammar.one"_words);
    return binding.is_free(amount) && !is_measure && !binding.findings.refusal_of(amount);
  };
  const auto is_stray_time = [&](const Hour& hour) { return binding.is_free(hour); };
  return std::ranges::count_if(binding.dates, is_stray_date) +
         std::ranges::count_if(binding.findings.amounts, is_stray_count) +
         std::ranges::count_if(find_times(binding.sentence, binding.sources.locale(), false),
                               is_stray_time);
}

}  // namespace

Result<Reading::Account> Reading::account_for(const Shape& shape) const {
  const Findings findings = limited_to(*all_, vocabulary_of(shape));
  const Sentence& sentence = findings.sentence;
  Binding binding(findings, shape, {0, sentence.size()});
  take_action(binding);
  TRY(bind_values(binding));
  bind_person(binding);

  const bool refuses_a_name = std::ranges::any_of(findings.names, [&](const Name& name) {
    const Refusal* refusal = findings.refusal_of(name);
    return refusal && refusal->kind != Refusal::Kind::statement &&
           (refusal->kind == Refusal::Kind::exception || findings.names.size() == 1);
  });
  Account account{.values_left = TRY(count_values_left(binding)) + binding.out.unexplained.size()};
  account.excepts_row = refuses_a_name;
  account.refuses_pointer = std::ranges::any_of(findings.pointers, [&](const Pointer& pointer) {
    return sentence.is(pointer.from - 1, "choices.negations"_words);
  });
  for (const Field& field : shape.input) {
    const bool is_row = field.type.kind == Type::Kind::reference;
    const bool is_said = binding.out.said.contains(field.name);
    if (is_said && !is_row) {
      ++account.values;
      account.changes +=
          TRY(current_value(binding, field)).text() != binding.out.said[field.name].text() ||
                  !binding.out.said[field.name].is<std::string>()
              ? 1
              : 0;
    }
    if (is_row && field.type.required() && !is_said) {
      const auto unclear = std::ranges::find(binding.out.unclear, field.name, &Unclear::argument);
      const bool is_reported = unclear != binding.out.unclear.end();
      const bool has_none = findings.sources.spec.entity(field.type.entity)->owned &&
                            TRY(findings.sources
                                    .rows(*findings.sources.spec.entity(field.type.entity),
                                          reach_of_references(findings.sources.spec, shape))
                                    .list({.limit = 1}))
                                .empty();
      account.lacks_row = true;
      account.cannot_have_row |= has_none || (is_reported && unclear->candidates.empty());
    }
  }
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (!binding.is_free(at)) {
      ++account.words;
    } else if (sentence.is_content(at) && !sentence.is(at, "rows.choosing"_words) &&
               !"rows.counters"_words.has(singular(sentence[at])) &&
               !describes_shape(shape, sentence[at])) {
      ++account.own_words;
    }
  }
  return account;
}

Result<const Shape*> Reading::variant_picked() const {
  const Sources& sources = all_->sources;
  const Sentence& sentence = all_->sentence;
  const std::vector<Listed>& screen = sources.situation.screen;
  const Shape* written = sources.spec.shape(sources.situation.last_write);
  const bool sets_value = (written && !written->allows(sources.spec.newcomer())) ||
                          std::ranges::any_of(all_->amounts, [&](const Amount& amount) {
                            return sentence.is(amount.from - 1, "roles.stating"_words);
                          });
  // With one row on screen there is no list to narrow, so "I want the black" can only choose.
  const bool chooses = !screen.empty() && screen[0].ids.size() == 1 && !has(sentence.text(), '?') &&
                       all_->refusals.empty() &&
                       (find_phrase(sentence, {0, sentence.size()}, "requests.wanting"_words) ||
                        (sentence.says_any("grammar.definite"_words) &&
                         (sentence.is(sentence.size() - 1, "requests.settling"_words) ||
                          sentence.is(sentence.size() - 1, "requests.pleading"_words))));
  if (screen.empty() || all_->facets.empty() || !sources.situation.draft_shape.empty() ||
      sets_value ||
      (!chooses &&
       (sounds_like_request(sentence.text()) || sentence.says_any("needs.narrowing"_words))) ||
      sentence.is(skip_preamble(sentence), "choices.in"_words) ||
      !std::ranges::all_of(all_->names, [&](const Name& name) {
        return !name.solid || name.whole || name.entity != screen[0].entity ||
               sentence.is(name.from - 1, "grammar.definite"_words) ||
               any_overlaps(all_->facets, name);
      })) {
    return nullptr;
  }
  for (const Shape& shape : sources.spec.shapes) {
    if (shape.effect != Effect::write || !shape.classify || direction_of(shape) <= 0 ||
        !shape.allows(sources.spec.newcomer()) || shape.input.size() < 2 ||
        shape.input[0].type.entity != screen[0].entity || shape.input[1].type.entity.empty()) {
      continue;
    }
    const Account account = TRY(account_for(shape));
    const Record said = TRY(arguments_for(shape)).said;
    if (account.is_whole() && account.own_words <= (chooses ? 1 : 0) &&
        said[shape.input[1].name].truthy() &&
        has(screen[0].ids, said[shape.input[0].name].text())) {
      return &shape;
    }
  }
  return nullptr;
}

size_t Reading::words_found_by(const Shape& search) const {
  const Sentence& sentence = all_->sentence;
  const std::string& entity = search_argument(search)->searches;
  size_t found = 0;
  for (size_t at = 0; at < sentence.size(); ++at) {
    const bool tells = sentence.is_content(at) && !sentence.is(at, "needs.frame"_words);
    const auto is_its_facet = [&](const FacetWord& facet) {
      return facet.entity == entity && facet.holds(at);
    };
    found += tells && (all_->sources.role_of(entity, sentence[at]) > Role::none ||
                       std::ranges::any_of(all_->facets, is_its_facet) ||
                       is_shapes_word(search, sentence[at]))
                 ? 1
                 : 0;
  }
  return found;
}

}  // namespace decant
