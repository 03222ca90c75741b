// What a shape's arguments left unexplained: only words that could have changed what it does.
#include "base/text.hpp"
#include "resolve/changes.hpp"
#include "resolve/current.hpp"
#include "resolve/days.hpp"

namespace decant {

namespace {

using Kind = Type::Kind;

struct Leftovers {
  Binding& binding;
  std::vector<Subject> subjects;
  const Findings& findings = binding.findings;
  const Sentence& sentence = binding.sentence;

  /// Whether an argument, or a field of a row that is the visitor's own, is of one of the kinds.
  bool deals_in(std::initializer_list<Kind> kinds) const {
    const auto is_kind = [&](const Field& field) {
      return !field.hidden && has(kinds, field.type.kind);
    };
    return std::ranges::any_of(binding.shape.input, is_kind) ||
           std::ranges::any_of(subjects, [&](const Subject& subject) {
             return subject.entity->owned && std::ranges::any_of(subject.entity->fields, is_kind);
           });
  }

  /// Whether the value is one that the row has, or that an argument was given.
  bool is_known(const Value& value) const {
    const auto holds = [&](const Record& record) {
      return std::ranges::count(record, value, &Record::Entry::second) > 0;
    };
    return holds(binding.out.said) || holds(binding.known) ||
           std::ranges::any_of(subjects, [&](const Subject& each) { return holds(each.rows[0]); });
  }

  bool is_withdrawn(Span words) const {
    return findings.refusal_of(words) || is_retracted(sentence, words);
  }

  /// "We can't come on Friday" says which booking is to be cancelled.
  bool names_the_row(const When& when) const {
    const Refusal* refusal = findings.refusal_of(when);
    return refusal && refusal->kind == Refusal::Kind::statement && binding.is_write() &&
           binding.out.said.size() == 1;
  }

  void report_dates() {
    const bool matters = deals_in({Kind::date, Kind::daterange, Kind::timestamp});
    for (const When& when : binding.dates) {
      const auto is_its_day = [&](const Subject& subject) {
        return falls_on(binding, when, *subject.entity, subject.rows[0]);
      };
      // "She paid today" says when it happened, not which row.
      const bool is_now = binding.is_write() && when.last <= binding.sources.today();
      if ((matters || sentence.is(when.from - 1, "roles.deadlines"_words)) && !is_now &&
          (!is_withdrawn(when) || names_the_row(when)) &&
          std::ranges::none_of(subjects, is_its_day)) {
        binding.leave_unexplained(when);
      }
    }
    for (const Hour& hour : deals_in({Kind::time}) ? binding.times : std::vector<Hour>()) {
      const std::chrono::hours half(12);
      if (!is_withdrawn(hour) && !is_known(time_text(hour.time)) &&
          !is_known(time_text((hour.time + half) % (2 * half)))) {
        binding.leave_unexplained(hour);
      }
    }
    for (const bool in_days : {true, false}) {
      const auto offset = free_offset(binding, in_days);
      if (offset && matters && (offset->shift != 0 || offset->stretch != 0)) {
        binding.leave_unexplained(*offset);
      }
    }
    // "Cancel the last night" is about a part of the row.
    for (size_t at = 0; matters && binding.is_write() && at < sentence.size(); ++at) {
      const size_t length = sentence.phrase_at(at, "changes.fixed_durations"_words);
      if (length > 0 && binding.is_free(at + length - 1)) {
        binding.leave_unexplained({at, at + length});
      }
    }
  }

  void report_numbers() {
    const bool counts = std::ranges::any_of(binding.shape.input, [](const Field& field) {
      return !field.hidden &&
             has(std::array{Kind::integer, Kind::number, Kind::money}, field.type.kind);
    });
    for (const Amount& amount : findings.amounts) {
      const bool has_noun = sentence.is_content(amount.to) && binding.is_free(amount.to);
      const bool is_aside = sentence.phrase_before(amount.from, "roles.asides"_words) > 0 ||
                            sentence.is(amount.from, "grammar.one"_words) ||
                            sentence.is(amount.from, "grammar.articles"_words);
      const size_t percent = percent_after(sentence, amount);
      const bool matters = amount.is_money || percent > 0 ? deals_in({Kind::money})
                                                          : counts && !has_noun && !is_aside;
      if (matters && binding.is_free(amount) && !is_withdrawn(amount) && !is_known(amount.value)) {
        binding.leave_unexplained(
            {amount.whole.from, std::max(amount.whole.to, amount.to + percent)});
      }
    }
  }

  /// A second row of the kind that a write takes one of.
  void report_names() {
    for (const Name& name : findings.names) {
      const auto takes = [&](const Field& field) {
        const Entity* entity = binding.sources.spec.entity(field.type.entity);
        return entity && (entity->name == name.entity || entity->link_to(name.entity));
      };
      const auto is_chosen = [&](const std::string& id) { return is_known(id); };
      if (name.solid && name.titled.size() == 1 && (name.whole || name.size() > 1) &&
          binding.is_free(name) && !is_withdrawn(name) &&
          !sentence.is(name.from - 1, "grammar.possessives"_words) &&
          std::ranges::any_of(binding.shape.input, takes) &&
          std::ranges::none_of(name.titled, is_chosen)) {
        binding.leave_unexplained(name);
      }
    }
  }

  void report_exceptions() {
    for (const Refusal& refusal : findings.refusals) {
      if (refusal.kind == Refusal::Kind::exception && binding.is_free(refusal.to - 1) &&
          binding.is_free(refusal.whole.from)) {
        binding.leave_unexplained(refusal.whole);
      }
    }
  }
};

}  // namespace

Result<> report_leftovers(Binding& binding) {
  const auto is_prose = [](const Field& field) {
    return field.type.kind == Kind::text && field.type.required();
  };
  // A message may be about anything, and an unclear row is asked about first.
  if (binding.shape.input.empty() || std::ranges::any_of(binding.shape.input, is_prose) ||
      !binding.out.unclear.empty()) {
    binding.out.unexplained.clear();
    return {};
  }
  Leftovers leftovers{binding, TRY(subjects_of(binding))};
  leftovers.report_exceptions();
  leftovers.report_dates();
  leftovers.report_numbers();
  if (binding.is_write()) {
    leftovers.report_names();
  }
  return {};
}

}  // namespace decant
