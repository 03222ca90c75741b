// Numbers, money and bounds for a shape's arguments.
#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "language/calendar_names.hpp"
#include "language/party.hpp"
#include "language/words.hpp"
#include "resolve/changes.hpp"
#include "resolve/current.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

using Kind = Type::Kind;
using Bound = Amount::Bound;

constexpr double kAboutEitherWay = 0.2;

bool is_called(const Field& field, const WordList& nouns) {
  return Sentence(join(wordings_of(field), " ")).says_any(nouns);
}

bool counts_people(const Field& field) {
  return is_called(field, "roles.people"_words) || is_called(field, "roles.head_counts"_words);
}

/// What the argument counts: "guests" for `minGuests`.
Strings nouns_of(const Field& field) {
  Strings nouns = wordings_of(field);
  for (const std::string& word : words_of(join(nouns, " "))) {
    if (!"roles.not_nouns"_words.has(word) && !is_stop_word(word)) {
      nouns.push_back(word);
    }
  }
  const auto add = [&](const WordList& list) {
    nouns.insert(nouns.end(), list.entries().begin(), list.entries().end());
  };
  if (counts_people(field)) {
    add("roles.people"_words);
  }
  if (is_called(field, "roles.children"_words)) {
    add("roles.children"_words);
  }
  return nouns;
}

Value typed_value(const Field& field, double value, const Locale& locale) {
  if (field.type.kind == Kind::money) {
    const int digits = locale.money_digits();
    const auto money = Money::parse(fmt::format("{:.{}f}", value, digits), digits);
    return money ? Value(*money) : Value(value);
  }
  // A fraction for an `int` is passed on as it is, so that the form can say what is wrong.
  const bool is_whole = value == std::floor(value) && std::abs(value) < 1e15;
  return is_whole ? Value(static_cast<int64_t>(value)) : Value(value);
}

Fields open_numbers(const Binding& binding) {
  Fields fields = binding.open(Kind::integer);
  for (const Field* field : binding.open(Kind::number)) {
    fields.insert(field->name == binding.awaited ? fields.begin() : fields.end(), field);
  }
  return fields;
}

/// Gives the amount to whichever of the fields its bound suits. With no bound, money is a limit
/// and anything else a need: "$20 mugs" cost at most that, and "4 guests" need at least four beds.
Result<bool> place(Binding& binding, const Amount& amount, const Fields& fields, Span words) {
  const Locale& locale = binding.sources.locale();
  const auto with = [&](Bound bound) {
    const auto found =
        std::ranges::find(fields, bound, [](auto* field) { return bound_of(*field); });
    return found == fields.end() ? nullptr : *found;
  };
  const Field* least = with(Bound::at_least);
  const Field* most = with(Bound::at_most);
  if (amount.bound == Bound::about && least && most && least->type.kind == Kind::money) {
    binding.set(*least, typed_value(*least, amount.value * (1 - kAboutEitherWay), locale), words);
    binding.set(*most, typed_value(*most, amount.value * (1 + kAboutEitherWay), locale), words);
    return true;
  }
  const Field* field = amount.bound == Bound::about ? nullptr : with(amount.bound);
  field = field ? field : with(Bound::none);
  if (!field && (amount.bound == Bound::none || amount.bound == Bound::about)) {
    field = most && (most->type.kind == Kind::money || !least) ? most : least;
  }
  if (!field) {
    return false;
  }
  words.to = std::max(words.to, amount.to + percent_after(binding.sentence, amount));
  const auto value = amount.bound != Bound::none && bound_of(*field) != Bound::none
                         ? amount.value
                         : TRY(changed_number(binding, *field, amount, words));
  if (value) {
    binding.set(*field, typed_value(*field, *value, locale), words);
  } else {
    binding.leave_open(*field, words);
  }
  return true;
}

/// "3 guests", "party of 4", "quantity: 2". The best wording wins: "adults" before "people".
Result<bool> place_by_noun(Binding& binding, const Amount& amount) {
  const Sentence& sentence = binding.sentence;
  Fields fields = open_numbers(binding);
  std::ranges::copy(binding.open(Kind::money), std::back_inserter(fields));
  const bool has_gap = sentence[amount.to] == "-" || sentence.is(amount.to, "changes.after"_words);
  const size_t after = amount.to + (has_gap ? 1 : 0);
  const size_t lead =
      amount.whole.from - (sentence.is(amount.whole.from - 1, "roles.label_links"_words) ? 1 : 0);
  for (const auto& nouns_for : {wordings_of, nouns_of}) {
    for (const bool follows : {true, false}) {
      Span words = amount.whole;
      Fields named_fields;
      for (const Field* field : fields) {
        const size_t length = sentence.wording_at(follows ? after : lead - 1, nouns_for(*field));
        if (length > 0 && amount.is_money <= (field->type.kind == Kind::money) &&
            (follows || binding.is_free(lead - 1))) {
          named_fields.push_back(field);
          words = follows ? Span{words.from, std::max(words.to, after + length)}
                          : Span{lead - 1, words.to};
        }
      }
      if (!named_fields.empty()) {
        return place(binding, amount, named_fields, words);
      }
    }
  }
  return false;
}

/// "From 2 to 3", "3, not 2" and "2, no wait, 3" each ask for 3.
bool is_superseded(const Binding& binding, const Amount& amount) {
  const Sentence& sentence = binding.sentence;
  const auto replaces = [&](const Amount& later) {
    const bool is_next = later.from == amount.to + 1 && amount.whole.to > amount.to &&
                         sentence.is(amount.to, "grammar.to"_words);
    const bool is_alike = sentence[later.to] == sentence[amount.to] ||
                          !sentence.is_content(later.to) || !sentence.is_content(amount.to);
    return later.from > amount.from && binding.is_free(later) &&
           (is_next || (is_alike && later.is_money == amount.is_money &&
                        has_retraction(sentence, {amount.to, later.from})));
  };
  const auto is_bounded = [](const Field& field) { return bound_of(field) != Bound::none; };
  const bool is_range =
      amount.bound != Bound::none && std::ranges::any_of(binding.shape.input, is_bounded);
  const Refusal* refusal = binding.findings.refusal_of(amount);
  return !is_range && ((refusal && refusal->whole.from < amount.from) ||
                       std::ranges::any_of(binding.findings.amounts, replaces));
}

/// How likely a number is to be the one that is asked for, when there are several.
int claim_of(const Binding& binding, const Amount& amount) {
  const Sentence& sentence = binding.sentence;
  const auto follows = [&](Span span) { return span.from == amount.to; };
  int claim = sentence.is(amount.from - 1, "roles.wanted"_words) ? 3 : 0;
  claim += std::ranges::any_of(binding.findings.facets, follows) ? 2 : 0;
  claim += std::ranges::any_of(binding.findings.names, follows) ||
                   sentence.is(amount.to, "roles.counting"_words)
               ? 1
               : 0;
  claim -= sentence.is(amount.from, "grammar.one"_words) &&
                   !sentence.is(amount.from - 1, "roles.wanted"_words)
               ? 1
               : 0;
  const Span clause = clause_around(sentence, amount.from);
  claim -= find_phrase(sentence, {clause.from, amount.from}, "roles.mistakes"_words) ? 4 : 0;
  return claim + (sentence.is(clause.from - 1, "roles.conclusions"_words) ? 2 : 0);
}

/// "Two adults and a child", for a shape that only counts heads.
Result<> count_party(Binding& binding) {
  const Fields fields = open_numbers(binding);
  const auto heads =
      std::ranges::find_if(fields, [](auto* field) { return counts_people(*field); });
  const auto is_children = [](auto* field) { return is_called(*field, "roles.children"_words); };
  const bool counts_apart =
      std::ranges::any_of(fields, is_children) && binding.sentence.says_any("roles.young"_words);
  const auto party = heads == fields.end() || counts_apart
                         ? std::nullopt
                         : find_party(binding.sentence, binding.scope, binding.sources.locale());
  // A number that counts everyone outranks a list of who they are.
  const auto is_total = [&](const Amount& amount) {
    const size_t noun = amount.to + (binding.sentence.is(amount.to, "changes.after"_words) ? 1 : 0);
    return !party->overlaps(amount) && binding.is_free(amount) &&
           binding.sentence.phrase_at(noun, "roles.people"_words) > 0;
  };
  if (party && binding.is_free(party->from) &&
      std::ranges::none_of(binding.findings.amounts, is_total)) {
    Amount amount{*party, static_cast<double>(party->count)};
    const auto number = number_at(binding.sentence, party->from, binding.sources.locale());
    amount.to = number ? number->to : amount.to;
    TRY(place(binding, amount, {*heads}, *party));
  }
  return {};
}

bool is_measure(const Sentence& sentence, const Amount& amount) {
  const size_t after = amount.to + (sentence[amount.to] == "-" ? 1 : 0);
  return !amount.is_money &&
         (sentence.is(after, "roles.units"_words) || !measure_key(1, sentence[after]).empty() ||
          sentence.phrase_at(after, "roles.people"_words) > 0 || month_named(sentence[after]) > 0 ||
          month_named(sentence[amount.from - 1]) > 0);
}

/// "One with a view" counts nothing, and nor does "we have two", unless a count is what is to be
/// set.
bool is_aside(const Binding& binding, const Amount& amount) {
  const Sentence& sentence = binding.sentence;
  const Fields fields = open_numbers(binding);
  const bool sets_count = binding.is_write() && fields.size() == 1 && fields[0]->type.required() &&
                          fields[0]->type.fallback.is_null() && !counts_people(*fields[0]) &&
                          binding.findings.amounts.size() == 1 &&
                          sentence.phrase_before(amount.from, "roles.holding"_words) > 0;
  const bool counts_rows = search_argument(binding.shape) &&
                           sentence.is(amount.from - 1, "grammar.articles"_words) &&
                           !sentence.is(amount.to, "grammar.of"_words);
  return counts_rows ||
         (sentence.phrase_before(amount.from, "roles.asides"_words) > 0 && !sets_count) ||
         (sentence.is(amount.from, "grammar.one"_words) &&
          sentence.is(amount.to, "roles.describing"_words));
}

/// Places the amounts that a noun or a currency marks, and gives the bare numbers that are left.
Result<std::vector<Amount>> place_marked_amounts(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  std::vector<Amount> plain;
  for (const Amount& amount : binding.findings.amounts) {
    if (binding.is_free(amount) && is_superseded(binding, amount)) {
      const Refusal* refusal = binding.findings.refusal_of(amount);
      binding.take({refusal ? refusal->whole.from : amount.whole.from, amount.whole.to});
    }
    if (!binding.is_free(amount) || TRY(place_by_noun(binding, amount))) {
      continue;
    }
    const Fields sums = binding.open(Kind::money);
    const bool sets_sum = !sums.empty() && bound_of(*sums[0]) == Bound::none;
    const bool is_share = percent_after(sentence, amount) > 0 && binding.is_write();
    const bool is_sum =
        amount.is_money || amount.bound != Bound::none ||
        (!sums.empty() && sums[0]->name == binding.awaited) ||
        (sets_sum &&
         (is_share || (open_numbers(binding).empty() &&
                       std::ranges::none_of(binding.findings.amounts, &Amount::is_money))));
    const bool counts_heads = sentence.is(amount.to, "roles.children"_words) &&
                              binding.is_write() && binding.findings.amounts.size() == 1 &&
                              std::ranges::any_of(open_numbers(binding), [](auto* field) {
                                return counts_people(*field);
                              });
    if ((is_share || counts_heads || !is_measure(sentence, amount)) &&
        !(is_sum && TRY(place(binding, amount, sums, amount.whole))) && !amount.is_money &&
        !is_aside(binding, amount)) {
      plain.push_back(amount);
    }
  }
  return plain;
}

/// "We're six" is no number of hours, "two screens" no party, and "one of the lamps" no count.
bool counts_something_else(const Binding& binding, const Amount& amount, const Field& field) {
  const Sentence& sentence = binding.sentence;
  const bool is_party = sentence.phrase_before(amount.from, "roles.we_are"_words) > 0;
  const bool is_one_of = sentence.is(amount.from, "grammar.one"_words) &&
                         sentence.is(amount.to, "grammar.of"_words) &&
                         sentence.is(amount.to + 1, "grammar.possessives"_words);
  const bool has_noun = sentence.is_content(amount.to) && binding.is_free(amount.to) &&
                        singular(sentence[amount.to]) != sentence[amount.to];
  if (field.name == binding.awaited) {
    return false;
  }
  if ("changes.durations"_words.has(fold(field.name))) {
    return is_party || has_noun || sentence.is(amount.to, "grammar.of"_words) ||
           any_holds(binding.findings.names, amount.to);
  }
  return is_one_of || (has_noun && search_argument(binding.shape) && counts_people(field) &&
                       binding.sources.role_of(search_argument(binding.shape)->searches,
                                               sentence[amount.to]) > Role::none);
}

/// "An extra hour", for an argument that counts hours.
Result<> stretch_length(Binding& binding) {
  const auto offset = free_offset(binding, false);
  for (const Field* field :
       offset && offset->stretch != 0 ? binding.open(Kind::integer) : Fields()) {
    const auto unit = parse_integer("changes.durations"_words.value(fold(field->name)));
    const Value current = TRY(current_value(binding, *field));
    if (unit && current.is_number() && offset->length.count() % *unit == 0) {
      binding.set(*field, current.integer() + offset->stretch * offset->length.count() / *unit,
                  *offset);
      binding.is_relative = true;
    }
  }
  return {};
}

/// "For two hours" and "90 mins", for an argument that counts minutes.
void set_length(Binding& binding) {
  const auto offset = free_offset(binding, false);
  for (const Field* field : offset && offset->stretch == 0 && offset->shift == 0
                                ? binding.open(Kind::integer)
                                : Fields()) {
    const auto unit = parse_integer("changes.durations"_words.value(fold(field->name)));
    if (unit && offset->length.count() % *unit == 0) {
      binding.set(*field, offset->length.count() / *unit, *offset);
    }
  }
}

/// "16 x 20" and "11 wide by 14 tall" fill two arguments in their order.
Result<> place_dimensions(Binding& binding) {
  const std::vector<Amount>& amounts = binding.findings.amounts;
  for (size_t at = 1; at < amounts.size(); ++at) {
    const Amount& first = amounts[at - 1];
    const Amount& second = amounts[at];
    Fields fields = open_numbers(binding);
    std::erase_if(fields,
                  [](const Field* field) { return !is_called(*field, "roles.dimensions"_words); });
    std::ranges::sort(fields);
    if (fields.size() > 1 && second.from - first.to <= 2 &&
        binding.sentence.is(second.from - 1, "roles.by"_words) && binding.is_free(first) &&
        binding.is_free(second)) {
      const bool is_turned = binding.sentence.is(first.to, "roles.upright"_words) &&
                             is_called(*fields[1], "roles.upright"_words);
      TRY(place(binding, first, {fields[is_turned ? 1 : 0]}, {first.from, second.from}));
      TRY(place(binding, second, {fields[is_turned ? 0 : 1]}, second));
    }
  }
  return {};
}

/// "Three of us", where the one argument that could count them is called something else.
const Field* counter_of_heads(const Binding& binding) {
  Fields fields = binding.open(Kind::integer);
  std::erase_if(fields, [](const Field* field) {
    return "changes.durations"_words.has(fold(field->name)) || bound_of(*field) == Bound::at_most;
  });
  return fields.size() == 1 && binding.is_write() && direction_of(binding.shape) == 0 &&
                 singular(fold(fields[0]->name)) != fold(fields[0]->name)
             ? fields[0]
             : nullptr;
}

/// "Three would be better, three o'clock I mean" is no count.
bool repeats_hour(const Binding& binding, const Amount& amount) {
  const auto is_it = [&](const Hour& hour) {
    return hour.from > amount.from && hour.time.count() / 60 % 12 == std::llround(amount.value);
  };
  return is_retracted(binding.sentence, amount) &&
         std::ranges::any_of(find_times(binding.sentence, binding.sources.locale(), false), is_it);
}

}  // namespace

Bound bound_of(const Field& field) {
  const Strings words = split(name_as_words(field.name), ' ');
  const auto is = [&](const WordList& names) {
    return names.has(words.front()) || names.has(words.back());
  };
  return is("roles.lower_bounds"_words)   ? Bound::at_least
         : is("roles.upper_bounds"_words) ? Bound::at_most
                                          : Bound::none;
}

Result<> bind_numbers(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  TRY(place_dimensions(binding));
  TRY(count_party(binding));
  TRY(stretch_length(binding));
  set_length(binding);
  std::vector<Amount> plain = TRY(place_marked_amounts(binding));
  for (const Amount& amount : binding.findings.amounts) {
    const size_t noun = sentence.phrase_at(amount.to, "roles.people"_words);
    if (const Field* heads =
            noun > 0 && binding.is_free(amount) ? counter_of_heads(binding) : nullptr) {
      TRY(place(binding, amount, {heads}, {amount.whole.from, amount.to + noun}));
    }
  }
  // "Four is too many, two will do": the number that the row has already is not the new one.
  if (const Fields fields = open_numbers(binding); plain.size() == 2 && fields.size() == 1 &&
                                                   plain[0].value != plain[1].value &&
                                                   direction_of(binding.shape) == 0) {
    const Value current = TRY(current_value(binding, *fields[0]));
    if (const auto held = std::ranges::find(plain, current.number(), &Amount::value);
        current.is_number() && held != plain.end()) {
      binding.take(*held);
      plain.erase(held);
    }
  }
  if (open_numbers(binding).size() == 1) {
    std::ranges::reverse(plain);
    std::ranges::stable_sort(plain, std::greater(),
                             [&](const Amount& amount) { return claim_of(binding, amount); });
  }
  for (Amount amount : plain) {
    if (repeats_hour(binding, amount)) {
      binding.take(amount);
      continue;
    }
    Fields fields = open_numbers(binding);
    std::ranges::stable_partition(fields, [&](const Field* field) {
      return field->name == binding.awaited || binding.tagged_span(*field).overlaps(amount) ||
             (binding.awaited.empty() && sentence.is(amount.from - 1, "grammar.for"_words) &&
              counts_people(*field));
    });
    std::erase_if(
        fields, [&](const Field* field) { return counts_something_else(binding, amount, *field); });
    // "What about 150?" is more than any party.
    const auto is_too_small = [&](const Field* field) {
      return field->type.max.is_number() && amount.value > field->type.max.number();
    };
    if (const Fields sums = binding.open(Kind::money); !sums.empty() && !fields.empty() &&
                                                       std::ranges::all_of(fields, is_too_small) &&
                                                       binding.awaited.empty()) {
      fields = sums;
    }
    const bool is_negative = sentence[amount.from - 1] == "-" &&
                             sentence.word(amount.from).joined &&
                             !sentence.word(amount.from - 1).joined;
    amount.value *= is_negative ? -1 : 1;
    if (!TRY(place(binding, amount, fields, amount.whole)) && claim_of(binding, amount) < 0) {
      binding.take(amount);  // It tells of the mistake that is being put right.
    }
  }
  Fields left = open_numbers(binding);
  std::ranges::copy(binding.open(Kind::money), std::back_inserter(left));
  for (const Field* field : binding.out.unexplained.empty() ? left : Fields()) {
    if (const auto value = TRY(changed_by_words(binding, *field, counts_people(*field)))) {
      binding.out.said.set(field->name, typed_value(*field, *value, binding.sources.locale()));
    }
  }
  return {};
}

}  // namespace decant
