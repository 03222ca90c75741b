// Numbers, money and bounds for a shape's arguments.
#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "language/day_words.hpp"
#include "resolve/binding.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

using Kind = Type::Kind;
using Bound = Amount::Bound;

constexpr double kAboutEitherWay = 0.2;
constexpr std::string_view kPeople =
    "people persons person guests guest adults adult pax travelers travellers diners party";
constexpr std::string_view kUnits =
    "liter liters litre litres l ml oz ounce ounces lumen lumens inch inches cm mm foot feet ft kg "
    "g lb lbs gram grams degrees % percent year years yr month months week weeks day days night "
    "nights hour hours minute minutes season star stars am pm";

/// What the argument counts: "guests" for `minGuests`.
Strings nouns_of(const Field& field) {
  Strings nouns = wordings_of(field);
  bool counts_people = false;
  for (const std::string& wording : wordings_of(field)) {
    for (const std::string& word : words_of(wording)) {
      counts_people |= among(word, kPeople) || among(word, "sleeps capacity occupancy covers");
      if (!among(word, "min max minimum maximum number of size count") && !is_stop_word(word)) {
        nouns.push_back(word);
      }
    }
  }
  if (counts_people) {
    const Strings people = split(kPeople, ' ');
    nouns.insert(nouns.end(), people.begin(), people.end());
    nouns.insert(nouns.end(), {"of us", "group", "family", "sleeps"});
  }
  if (has(nouns, "children") || has(nouns, "kids")) {
    nouns.insert(nouns.end(), {"child", "children", "kid"});
  }
  return nouns;
}

Value value_of(const Field& field, double value, const Locale& locale) {
  if (field.type.kind == Kind::money) {
    const int digits = locale.money_digits();
    const auto money = Money::parse(fmt::format("{:.{}f}", value, digits), digits);
    return money ? Value(*money) : Value(value);
  }
  // A fraction for an `int` is passed on as it is, so that the form can say what is wrong.
  const bool is_whole = value == std::floor(value) && std::abs(value) < 1e15;
  return is_whole ? Value(static_cast<int64_t>(value)) : Value(value);
}

std::vector<const Field*> open_numbers(const Binding& binding) {
  std::vector<const Field*> fields = binding.open(Kind::integer);
  for (const Field* field : binding.open(Kind::number)) {
    fields.insert(field->name == binding.awaited ? fields.begin() : fields.end(), field);
  }
  return fields;
}

/// Gives the amount to whichever of the fields its bound suits. With no bound, money is a limit
/// and anything else a need: "$20 mugs" cost at most that, and "4 guests" need at least four beds.
bool place(Binding& binding, const Amount& amount, const std::vector<const Field*>& fields,
           Span words) {
  const Locale& locale = binding.sources.locale();
  const auto with = [&](Bound bound) {
    const auto found =
        std::ranges::find(fields, bound, [](auto* field) { return bound_of(*field); });
    return found == fields.end() ? nullptr : *found;
  };
  const Field* least = with(Bound::at_least);
  const Field* most = with(Bound::at_most);
  if (amount.bound == Bound::about && least && most && least->type.kind == Kind::money) {
    binding.set(*least, value_of(*least, amount.value * (1 - kAboutEitherWay), locale), words);
    binding.set(*most, value_of(*most, amount.value * (1 + kAboutEitherWay), locale), words);
    return true;
  }
  const Field* field = amount.bound == Bound::about ? nullptr : with(amount.bound);
  field = field ? field : with(Bound::none);
  if (!field && (amount.bound == Bound::none || amount.bound == Bound::about)) {
    field = most && (most->type.kind == Kind::money || !least) ? most : least;
  }
  if (field) {
    binding.set(*field, value_of(*field, amount.value, locale), words);
  }
  return field != nullptr;
}

/// "3 guests", "party of 4", "quantity: 2". The best wording wins: "adults" before "people".
bool place_by_noun(Binding& binding, const Amount& amount) {
  const Sentence& sentence = binding.sentence;
  std::vector<const Field*> fields = open_numbers(binding);
  for (const Field* field : binding.open(Kind::money)) {
    fields.push_back(field);
  }
  const size_t after = amount.to + (sentence[amount.to] == "-" ? 1 : 0);
  const size_t lead =
      amount.whole.from - (sentence.is(amount.whole.from - 1, "of is : = to") ? 1 : 0);
  for (const auto& nouns_for : {wordings_of, nouns_of}) {
    for (const bool follows : {true, false}) {
      Span words = amount.whole;
      std::vector<const Field*> named_fields;
      for (const Field* field : fields) {
        const size_t length = sentence.wording_at(follows ? after : lead - 1, nouns_for(*field));
        if (length > 0 && amount.is_money <= (field->type.kind == Kind::money) &&
            (follows || binding.is_free({lead - 1, lead}))) {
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

/// "From 2 to 3", "3, not 2" and "3 instead of 2" each ask for 3.
bool is_superseded(const Sentence& sentence, const Amount& amount) {
  return sentence.phrase_before(amount.from, "not|instead of|rather than") > 0 ||
         (sentence[amount.to] == "to" && amount.whole.to > amount.to);
}

/// How likely a number is to be the one that is asked for, when there are several.
int claim_of(const Binding& binding, const Amount& amount) {
  const Sentence& sentence = binding.sentence;
  const auto follows = [&](Span span) { return span.from == amount.to; };
  int claim = sentence.is(amount.from - 1, "to it only just need x") ? 3 : 0;
  claim += std::ranges::any_of(binding.findings.facets, follows) ? 2 : 0;
  claim +=
      std::ranges::any_of(binding.findings.names, follows) || sentence.is(amount.to, "of pairs x")
          ? 1
          : 0;
  size_t at = amount.from - 1;
  for (; !sentence.is(at, Word::Kind::mark) && !sentence.is(at, "but so"); --at) {
    claim -= sentence.is(at, "didnt dont not mistake accidentally already had") ? 4 : 0;
  }
  return claim + (sentence.is(at, "but so") ? 2 : 0);
}

/// A number that tells of something else: "my 3 kids", "turning 40", "I have two already".
bool is_aside(const Sentence& sentence, const Amount& amount) {
  return sentence.is(amount.from - 1, "my our his her their turning turns aged age size at") ||
         sentence.phrase_before(amount.from, "i have|ive got|we have|i own|already have") > 0;
}

/// "Two adults and a child" for a shape that only counts heads.
void count_party(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const auto fields = open_numbers(binding);
  const auto counts = [&](const char* noun) {
    const auto found =
        std::ranges::find_if(fields, [&](auto* f) { return has(nouns_of(*f), noun); });
    return found == fields.end() ? nullptr : *found;
  };
  const Field* heads = counts("people");
  if (!heads || counts("child")) {
    return;
  }
  double total = 0;
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    const auto number = number_at(sentence, at, binding.sources.locale());
    const Span words{at, (number ? number->to : at + 1) + 1};
    if ((number || sentence.is(at, "a an")) && binding.is_free(words) &&
        sentence.is(words.to - 1, "adult adults child children kid kids baby toddler teenagers")) {
      total += number ? number->value : 1;
      binding.take(words);
    }
  }
  const bool is_counted = std::ranges::any_of(binding.findings.amounts, [&](const Amount& amount) {
    return binding.is_free(amount) && !amount.is_money && sentence[amount.from] != "a";
  });
  for (size_t at = binding.scope.from; at < binding.scope.to && total == 0 && !is_counted; ++at) {
    const size_t alone = sentence.phrase_at(at, "just me|only me|just myself|by myself|on my own");
    const size_t pair = sentence.phrase_at(at, "me and my|myself and my|both of us|a couple");
    const size_t other_first =
        sentence[at] == "my" ? sentence.phrase_at(at + 2, "and i|and me") : 0;
    total = alone > 0 ? 1 : pair + other_first > 0 && !sentence.says_any("kids children") ? 2 : 0;
    binding.take({at, total > 0 ? at + alone + pair + (other_first > 0 ? 4 : 0) : at});
  }
  if (total > 0) {
    binding.out.said.set(heads->name, static_cast<int64_t>(std::min(total, 1e9)));
  }
}

/// Places the amounts that a noun or a currency marks, and gives the bare numbers that are left.
std::vector<Amount> place_marked_amounts(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  std::vector<Amount> plain;
  for (const Amount& amount : binding.findings.amounts) {
    if (!binding.is_free(amount) || place_by_noun(binding, amount)) {
      continue;
    }
    const size_t after = amount.to + (sentence[amount.to] == "-" ? 1 : 0);
    const bool has_unit =
        !amount.is_money &&
        (sentence.is(after, kUnits) || month_named(sentence[after]) > 0 ||
         month_named(sentence[amount.from - 1]) > 0 || sentence.is(after, kPeople) ||
         sentence.phrase_at(after, "of us|kids|children|friends") > 0);
    const auto sums = binding.open(Kind::money);
    const bool is_sum =
        amount.is_money || amount.bound != Bound::none ||
        (!sums.empty() && (sums[0]->name == binding.awaited ||
                           (bound_of(*sums[0]) == Bound::none && open_numbers(binding).empty())));
    const bool replaced =
        !sums.empty() && bound_of(*sums[0]) == Bound::none && is_superseded(sentence, amount);
    if (!has_unit && !(is_sum && !replaced && place(binding, amount, sums, amount.whole)) &&
        !amount.is_money && !is_aside(sentence, amount)) {
      plain.push_back(amount);
    }
  }
  return plain;
}

}  // namespace

Bound bound_of(const Field& field) {
  const Strings words = split(name_as_words(field.name), ' ');
  const auto is = [&](std::string_view names) {
    return among(words.front(), names) || among(words.back(), names);
  };
  return is("min minimum") ? Bound::at_least : is("max maximum") ? Bound::at_most : Bound::none;
}

void bind_amounts(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  count_party(binding);
  std::vector<Amount> plain = place_marked_amounts(binding);
  if (open_numbers(binding).size() == 1) {
    std::ranges::reverse(plain);
    std::ranges::stable_sort(plain, std::greater(),
                             [&](const Amount& amount) { return claim_of(binding, amount); });
  }
  for (const Amount& amount : plain) {
    std::vector<const Field*> fields = open_numbers(binding);
    const bool has_range =
        std::ranges::any_of(fields, [](auto* f) { return bound_of(*f) != Bound::none; });
    if (!has_range && is_superseded(sentence, amount)) {
      binding.take({amount.from - sentence.refusal_before(amount.from), amount.whole.to});
      continue;
    }
    std::ranges::stable_partition(fields, [&](const Field* field) {
      return field->name == binding.awaited || binding.tagged_span(*field).overlaps(amount) ||
             (binding.awaited.empty() && sentence[amount.from - 1] == "for" &&
              has(nouns_of(*field), "people"));
    });
    const bool is_negative = sentence[amount.from - 1] == "-" &&
                             sentence.word(amount.from).joined &&
                             !sentence.word(amount.from - 1).joined;
    Amount signed_amount = amount;
    signed_amount.value *= is_negative ? -1 : 1;
    place(binding, signed_amount, fields, amount.whole);
  }
}

}  // namespace decant
