#include "resolve/changes.hpp"

#include <cmath>

#include "base/text.hpp"
#include "resolve/current.hpp"
#include "resolve/screen.hpp"

namespace decant {

namespace {

constexpr double kLongestOffset = 1e7;

int sign_of(const Sentence& sentence, Span words, const WordList& list) {
  const std::string& value = list.value(sentence.phrase(words.from, words.size()));
  return value.empty() ? 0 : value == "+" ? 1 : -1;
}

int sign_at(const Sentence& sentence, size_t at, const WordList& list) {
  return sign_of(sentence, {at, at + sentence.phrase_at(at, list)}, list);
}

int sign_before(const Sentence& sentence, size_t end, const WordList& list) {
  return sign_of(sentence, {end - sentence.phrase_before(end, list), end}, list);
}

/// That of the list's phrase nearest to the words in their clause.
int sign_around(const Sentence& sentence, Span words, const WordList& list) {
  const Span clause = clause_around(sentence, words.from);
  for (size_t at = words.from; at-- > clause.from;) {
    if (const int sign = sign_at(sentence, at, list)) {
      return sign;
    }
  }
  const auto later = find_phrase(sentence, {words.to, clause.to}, list);
  return later ? sign_of(sentence, *later, list) : 0;
}

struct Operation {
  int sign = 0;
  bool is_marked = false;  ///< The words cannot be read as a plain value.
};

Operation operation_on(const Sentence& sentence, Span number, Span words, bool is_percent) {
  const bool by = sentence.is(number.from - 1, "grammar.by"_words);
  for (const int sign : {sign_at(sentence, number.to, "changes.after"_words),
                         sign_at(sentence, words.to, "changes.after"_words)}) {
    if (sign != 0) {
      return {sign, true};
    }
  }
  if (sentence.phrase_before(number.from, "changes.absolute"_words) > 0 ||
      sentence.phrase_at(words.to, "changes.totals"_words) > 0) {
    return {};
  }
  const int before = sign_before(sentence, number.from, "changes.before"_words);
  const int verb = sign_around(sentence, words, "changes.verbs"_words);
  const int particle =
      by || is_percent ? sign_around(sentence, words, "changes.particles"_words) : 0;
  // "Three were crushed, take them off."
  const int afterwards =
      find_phrase(sentence, {words.to, sentence.size()}, "changes.taking_off"_words) ? -1 : 0;
  return {before != 0     ? before
          : verb != 0     ? verb
          : particle != 0 ? particle
                          : afterwards,
          by || before != 0};
}

/// "Make that two more" puts two in place of the difference that was proposed.
bool restates(const Sentence& sentence, Span number) {
  return sentence.phrase_before(number.from, "changes.restating"_words) > 0;
}

double value_in(const WordList& list, const std::string& entry) {
  return std::strtod(list.value(entry).c_str(), nullptr);
}

/// "Three nights", "half an hour", "one more night", "an extra day".
std::optional<Offset> offset_at(const Sentence& sentence, size_t at, const Locale& locale) {
  const auto offset = [&](size_t end, double minutes) {
    return Offset{{at, end}, std::chrono::minutes(std::llround(std::min(minutes, kLongestOffset)))};
  };
  if (const size_t length = sentence.phrase_at(at, "changes.fixed_durations"_words)) {
    return offset(at + length,
                  value_in("changes.fixed_durations"_words, sentence.phrase(at, length)));
  }
  if (const size_t length = sentence.phrase_at(at, "changes.steps"_words)) {
    const double minutes = value_in("changes.steps"_words, sentence.phrase(at, length));
    Offset step = offset(at + length, std::abs(minutes));
    step.shift = minutes > 0 ? 1 : -1;
    return step;
  }
  const auto number = number_at(sentence, at, locale);
  if (!number && !sentence.is(at, "grammar.singular_count"_words)) {
    return std::nullopt;
  }
  size_t unit = number ? number->to : at + 1;
  int stretch = sign_at(sentence, unit, "changes.after"_words);
  unit += stretch != 0 || sentence[unit] == "-" ? 1 : 0;
  stretch = stretch != 0 ? stretch : sign_at(sentence, at, "changes.before"_words);
  if (!sentence.is(unit, "changes.durations"_words)) {
    return std::nullopt;
  }
  Offset found = offset(
      unit + 1, (number ? number->value : 1) * value_in("changes.durations"_words, sentence[unit]));
  found.stretch = stretch;
  return found;
}

void read_direction(const Sentence& sentence, Offset& offset) {
  const int after = sign_at(sentence, offset.to, "changes.after"_words);
  const bool is_plain = sentence.is(offset.from - 1, "changes.plain_length"_words);
  if (sentence.is(offset.from - 1, "changes.dropping"_words)) {
    offset.stretch = -1;
    return;
  }
  if (offset.stretch == 0) {
    offset.stretch =
        after != 0 || is_plain ? after : operation_on(sentence, offset, offset, false).sign;
  }
  offset.shift = after != 0 ? 0 : sign_at(sentence, offset.to, "changes.shifts"_words);
  if (offset.shift != 0 || after != 0) {
    ++offset.to;
  } else if (!is_plain && sign_around(sentence, offset, "changes.verbs"_words) == 0) {
    // With no verb of adding, "up a day" and "off by a week" move the date.
    offset.shift = sign_around(sentence, offset, "changes.shifts"_words);
    if (offset.shift == 0 && sentence.is(offset.from - 1, "changes.distance"_words) &&
        sentence.says_any("changes.moves"_words)) {
      // "Move it by a week" is later, unless the rest of the message says otherwise.
      const auto way = find_phrase(sentence, {offset.to, sentence.size()}, "changes.shifts"_words);
      offset.shift = way ? sign_of(sentence, *way, "changes.shifts"_words) : 1;
    }
    offset.stretch = offset.shift != 0 ? 0 : offset.stretch;
  }
}

/// After "two were broken", of forty, "make that three" leaves 37.
Result<std::optional<double>> difference_restated(const Binding& binding, const Field& field,
                                                  const Amount& amount) {
  constexpr double kNear = 3;
  const bool is_drafted = binding.sources.situation.draft_shape == binding.shape.name &&
                          direction_of(binding.shape) == 0;
  const Value drafted = is_drafted ? TRY(current_value(binding, field)) : Value();
  const Value stored = drafted.is_number() ? TRY(stored_value(binding, field)) : Value();
  const double difference = drafted.number() - stored.number();
  const bool is_near = stored.is_number() && difference != 0 &&
                       std::abs(amount.value - std::abs(difference)) <= kNear &&
                       drafted.number() - amount.value > 2 * kNear && amount.value > 0;
  return is_near ? std::optional(stored.number() + std::copysign(amount.value, difference))
                 : std::nullopt;
}

}  // namespace

int direction_of(const Shape& shape) {
  return sign_at(Sentence(name_as_words(shape.name)), 0, "changes.by_amount"_words);
}

size_t percent_after(const Sentence& sentence, const Amount& amount) {
  return sentence.phrase_at(amount.to, "changes.percent"_words);
}

Result<std::optional<double>> changed_number(Binding& binding, const Field& field,
                                             const Amount& amount, Span words) {
  const Sentence& sentence = binding.sentence;
  const Sentence wordings(join(wordings_of(field), " "));
  const bool is_share = percent_after(sentence, amount) > 0 &&
                        !find_phrase(wordings, {0, wordings.size()}, "changes.percent"_words);
  Operation operation = operation_on(sentence, amount, words, is_share);
  if (direction_of(binding.shape) != 0) {
    // Its argument is the difference, so only "one more" to a draft of it is relative.
    const bool revises = !binding.known[field.name].is_null() && !restates(sentence, amount) &&
                         sign_at(sentence, amount.to, "changes.after"_words) != 0;
    operation = revises ? operation : Operation();
  }
  if (const auto again = !is_share && operation.sign == 0
                             ? TRY(difference_restated(binding, field, amount))
                             : std::nullopt) {
    return again;
  }
  if (!is_share && operation.sign == 0 && !operation.is_marked) {
    return amount.value;
  }
  const Value current =
      binding.is_write() ? TRY(current_value(binding, field)) : TRY(recalled_value(binding, field));
  if (!current.is_number()) {
    // "Add 12" to a row whose count is not known yet must not become 12.
    const bool has_subject = std::ranges::any_of(binding.shape.input, [&](const Field& other) {
      return other.type.required() && has(binding.shape.writes, other.type.entity);
    });
    const bool is_plain =
        !is_share && (!binding.is_write() || (!operation.is_marked && !has_subject));
    return is_plain ? std::optional(amount.value) : std::nullopt;
  }
  if (operation.sign == 0 && operation.is_marked) {
    return std::nullopt;
  }
  binding.is_relative = true;
  binding.take({words.to, words.to + sentence.phrase_at(words.to, "changes.after"_words)});
  const double step = is_share ? current.number() * amount.value / 100 : amount.value;
  const double value =
      std::max(operation.sign == 0 ? step : current.number() + operation.sign * step, 0.0);
  return field.type.kind == Type::Kind::integer && is_share ? std::round(value) : value;
}

Result<std::optional<double>> changed_by_words(Binding& binding, const Field& field,
                                               bool counts_people) {
  const Sentence& sentence = binding.sentence;
  const auto factor = find_phrase(sentence, binding.scope, "changes.factors"_words);
  const auto person = find_phrase(sentence, binding.scope, "changes.people"_words);
  // "A double room" doubles nothing.
  const bool scales = factor && !any_overlaps(binding.findings.names, *factor) &&
                      !sentence.is(factor->from - 1, "grammar.articles"_words);
  const auto another = find_phrase(sentence, binding.scope, "changes.another"_words);
  const bool adds_one = another && field.type.kind == Type::Kind::integer &&
                        direction_of(binding.shape) == 0 && !binding.is_free(another->to) &&
                        any_holds(binding.findings.names, another->to);
  const auto words = counts_people ? person : scales ? factor : adds_one ? another : std::nullopt;
  const Value current =
      words && binding.is_free(*words) ? TRY(current_value(binding, field)) : Value();
  if (!current.is_number()) {
    return std::nullopt;
  }
  binding.is_relative = true;
  binding.take(*words);
  if (counts_people) {
    // Several people with no number are asked about.
    const bool is_one = !find_phrase(sentence, clause_around(sentence, words->from),
                                     "changes.several_people"_words);
    if (!is_one) {
      binding.leave_open(field, clause_around(sentence, words->from));
      return std::nullopt;
    }
    return current.number() + sign_of(sentence, *words, "changes.people"_words);
  }
  const std::string said = sentence.phrase(words->from, words->size());
  return scales ? current.number() * value_in("changes.factors"_words, said) : current.number() + 1;
}

std::optional<Offset> free_offset(const Binding& binding, bool in_days) {
  std::optional<Offset> last;
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    auto offset = offset_at(binding.sentence, at, binding.sources.locale());
    if (!offset) {
      continue;
    }
    at = offset->to - 1;
    const bool is_former = binding.sentence.is(offset->to, "grammar.to"_words) &&
                           binding.sentence.is(offset->from - 1, "grammar.from"_words);
    // "140 a night" is a price.
    const bool is_rate = binding.sentence.is(offset->from, "grammar.articles"_words) &&
                         binding.sentence.is(offset->from - 1, Word::Kind::digits) &&
                         sign_at(binding.sentence, offset->to, "changes.shifts"_words) == 0 &&
                         sign_at(binding.sentence, offset->to, "changes.after"_words) == 0;
    if (!is_rate && binding.is_free(*offset) && offset->is_days() == in_days &&
        offset->length.count() > 0 && !is_former && !binding.findings.refusal_of(*offset)) {
      if (offset->shift == 0) {
        read_direction(binding.sentence, *offset);
      }
      last = offset;
    }
  }
  return last;
}

Result<> bind_comparatives(Binding& binding) {
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    const size_t down = binding.sentence.phrase_at(at, "changes.cheaper"_words);
    const size_t up = binding.sentence.phrase_at(at, "changes.dearer"_words);
    const Span words{at, at + down + up};
    for (const Field* field : binding.open(Type::Kind::money)) {
      if (words.size() == 0 || !binding.is_free(words) ||
          bound_of(*field) != (down > 0 ? Amount::Bound::at_most : Amount::Bound::at_least)) {
        continue;
      }
      binding.take(words);
      std::vector<Money> prices = TRY(prices_on_screen(binding.sources));
      if (!prices.empty()) {
        // Past the middle of what is shown, so that the answer both changes and is seldom empty.
        Money bound = prices[down > 0 ? prices.size() / 2 : (prices.size() - 1) / 2];
        bound.minor += down > 0 ? -1 : 1;
        binding.out.said.set(field->name, bound);
        // The opposite bound is what kept such rows off the screen.
        for (const Field* other : binding.open(Type::Kind::money)) {
          if (bound_of(*other) != Amount::Bound::none && binding.known.contains(other->name)) {
            binding.out.said.set(other->name, nullptr);
          }
        }
      }
    }
  }
  return {};
}

}  // namespace decant
