#include "language/amounts.hpp"

#include <charconv>

#include "base/text.hpp"
#include "language/pointers.hpp"

namespace decant {

namespace {

constexpr std::string_view kAtMost =
    "under|below|beneath|within|up to|upto|less than|less then|lower than|cheaper than|fewer than|"
    "at most|max|maximum|max of|maximum of|max price|no more than|not more than|not over|not above|"
    "nothing over|nothing above|nothing more than|no higher than|budget|budget of|budget is|"
    "budget :|<|< =|≤|sub|sub -|only have|limit is|less expensive than|not exceeding";
constexpr std::string_view kAtMostAfter =
    "or less|or under|or below|or cheaper|or fewer|and under|and below|max|maximum|at most|tops|"
    "budget|to spend";
constexpr std::string_view kAtLeast =
    "over|above|more than|more then|higher than|greater than|at least|min|minimum|minimum of|"
    "no less than|not less than|not under|not below|nothing under|nothing below|starting at|"
    "starting from|upwards of|more expensive than|pricier than|>|> =|≥";
constexpr std::string_view kAtLeastAfter =
    "or more|or over|or above|and up|and over|and above|up|upwards|minimum|at least|+";
constexpr std::string_view kAbout = "around|about|roughly|approximately|approx|near|close to|~";
constexpr std::string_view kCurrencies =
    "dollar dollars dolars buck bucks usd euro euros eur pound pounds quid gbp yen jpy franc "
    "francs "
    "rupee rupees peso pesos kr kroner kronor";

std::optional<double> place_among(const std::string& word, const Strings& names) {
  const auto found = std::ranges::find(names, word);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<double>(found - names.begin()));
}

/// Below a hundred, in one word.
std::optional<double> small_number(const std::string& word) {
  static const Strings units = split(
      "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
      "fifteen sixteen seventeen eighteen nineteen",
      ' ');
  static const Strings tens = split("twenty thirty forty fifty sixty seventy eighty ninety", ' ');
  const auto ten = place_among(word == "fourty" ? "forty" : word, tens);
  return ten ? 20 + 10 * *ten : place_among(word, units);
}

/// A last separator is the decimal mark, unless three digits follow and the locale groups by it.
std::optional<double> digits_value(std::string digits, const Locale& locale) {
  const size_t last = digits.find_last_of(".,");
  std::string fraction;
  if (last != std::string::npos) {
    const bool repeated = digits.find(digits[last]) != last;
    const bool groups =
        digits.size() - last == 4 && digits[last] != locale.decimal_mark()[0] && digits[0] != '0';
    if (repeated && digits.size() - last != 4) {
      return std::nullopt;
    }
    if (!repeated && !groups) {
      fraction = "." + digits.substr(last + 1);
      digits.resize(last);
    }
  }
  std::erase_if(digits, [](char c) { return c == '.' || c == ','; });
  digits += fraction;
  double value = 0;
  const char* end = digits.data() + digits.size();
  const auto read = std::from_chars(digits.data(), end, value);
  return read.ptr == end && read.ec == std::errc() ? std::optional(value) : std::nullopt;
}

std::optional<Amount> digits_at(const Sentence& sentence, size_t at, const Locale& locale) {
  std::string digits = sentence[at];
  size_t end = at + 1;
  const auto continues = [&] {
    const std::string& next = sentence[end];
    const size_t gap = sentence.word(end).begin - sentence.word(end - 1).end;
    // A no-break space groups anywhere; a plain one only where commas do not.
    const bool unbroken = gap > 1 && sentence.text()[sentence.word(end - 1).end] != ' ';
    return sentence.is(end, Word::Kind::digits) && sentence[end - 1].size() <= 3 &&
           std::min(next.find_first_of(".,"), next.size()) == 3 &&
           (unbroken || locale.decimal_mark() == ",");
  };
  for (; continues(); ++end) {
    digits += sentence[end];
  }
  const auto value = digits_value(digits, locale);
  return value ? std::optional(Amount{{at, end}, *value}) : std::nullopt;
}

double scale_of(const Sentence& sentence, size_t at) {
  if (sentence.is(at, "thousand grand") || (sentence[at] == "k" && sentence.word(at).joined)) {
    return 1000;
  }
  return sentence[at] == "hundred" ? 100 : sentence[at] == "dozen" ? 12 : 0;
}

std::optional<Amount> words_at(const Sentence& sentence, size_t at) {
  if (const size_t length = sentence.phrase_at(at, "half a dozen|half dozen|a half dozen")) {
    return Amount{{at, at + length}, 6};
  }
  if (const size_t length = sentence.phrase_at(at, "a couple|a couple of|couple of")) {
    return Amount{{at, at + length}, 2};
  }
  if (const size_t length = sentence.phrase_at(at, "a single|just the one")) {
    return Amount{{at, at + length}, 1};
  }
  if (sentence[at] == "a" ? scale_of(sentence, at + 1) > 0 : sentence.is(at, "dozen hundred")) {
    return Amount{{at, sentence[at] == "a" ? at + 1 : at}, 1};
  }
  const auto first = small_number(sentence[at]);
  const double unit = small_number(sentence[at + 1]).value_or(0);
  if (first && *first >= 20 && unit >= 1 && unit <= 9) {
    return Amount{{at, at + 2}, *first + unit};
  }
  return first ? std::optional(Amount{{at, at + 1}, *first}) : std::nullopt;
}

bool names_currency(const Sentence& sentence, size_t at, const Locale& locale) {
  return sentence.is(at, Word::Kind::currency) || sentence.is(at, kCurrencies) ||
         sentence[at] == fold(locale.currency());
}

void take_currency(const Sentence& sentence, Amount& amount, size_t free_from,
                   const Locale& locale) {
  const bool before = amount.from > free_from && names_currency(sentence, amount.from - 1, locale);
  // In "three $12 candles" the sign belongs to the number that follows.
  const bool leads_next = sentence.is(amount.to + 1, Word::Kind::digits) &&
                          sentence.is(amount.to, Word::Kind::currency) &&
                          !sentence.word(amount.to).joined;
  const bool after = names_currency(sentence, amount.to, locale) && !leads_next;
  amount.from -= before ? 1 : 0;
  amount.to += after ? 1 : 0;
  amount.is_money = before || after;
  if (!amount.is_money && sentence.is(amount.to, "cent cents pence")) {
    amount = {{amount.from, amount.to + 1}, amount.value / 100, true};
  } else if (after) {
    const auto cents = number_at(sentence, amount.to + (sentence[amount.to] == "and"), locale);
    if (cents && sentence.is(cents->to, "cent cents pence")) {
      amount.value += cents->value / 100;
      amount.to = cents->to + 1;
    }
  }
}

void take_bound(const Sentence& sentence, Amount& amount) {
  using Bound = Amount::Bound;
  amount.whole = amount;
  size_t lead = amount.from;
  if (const size_t length = sentence.phrase_before(lead, kAbout)) {
    amount.bound = Bound::about;
    amount.whole.from = lead -= length;
  }
  const size_t most = sentence.phrase_before(lead, kAtMost);
  const size_t least = sentence.phrase_before(lead, kAtLeast);
  const size_t most_after = sentence.phrase_at(amount.to, kAtMostAfter);
  const size_t least_after =
      sentence.phrase_at(amount.to, "up to") > 0 ? 0 : sentence.phrase_at(amount.to, kAtLeastAfter);
  if (most + least > 0) {
    amount.bound = most > least ? Bound::at_most : Bound::at_least;
    amount.whole.from -= std::max(most, least);
    // "I don't want to spend more than 30"
    for (size_t back = 1; back <= 5 && sentence.is(amount.whole.from - back, Word::Kind::letters);
         ++back) {
      if (least > most && sentence.is(amount.whole.from - back, "dont cant not wont cannot") &&
          sentence.is(amount.whole.from - 1, "spend pay go cost be costing anything afford")) {
        amount.bound = Bound::at_most;
        amount.whole.from -= back;
        break;
      }
    }
  } else if (most_after + least_after > 0) {
    amount.bound = most_after > 0 ? Bound::at_most : Bound::at_least;
    amount.whole.to += most_after + least_after;
    amount.whole.from -= sentence[amount.from - 1] == "from" ? 1 : 0;
  } else if (const size_t length = sentence.phrase_at(amount.to, "ish|or so")) {
    amount.bound = Bound::about;
    amount.whole.to += length;
  }
}

void join_range(const Sentence& sentence, Amount& low, Amount& high) {
  const bool between = sentence.is(low.from - 1, "between btw");
  const bool linked = sentence.is(low.to, "to -") || (between && sentence.is(low.to, "and &"));
  if (high.from != low.to + 1 || !linked || low.bound == Amount::Bound::at_most) {
    return;
  }
  low.is_money = high.is_money = low.is_money || high.is_money;
  low.bound = low.value <= high.value ? Amount::Bound::at_least : Amount::Bound::at_most;
  high.bound = low.value <= high.value ? Amount::Bound::at_most : Amount::Bound::at_least;
  low.whole = {low.whole.from - (between || sentence[low.whole.from - 1] == "from"), high.from};
  high.whole.to += sentence[high.whole.to] == "range" ? 1 : 0;
}

}  // namespace

std::optional<Amount> number_at(const Sentence& sentence, size_t at, const Locale& locale) {
  auto number = sentence.is(at, Word::Kind::digits) ? digits_at(sentence, at, locale)
                                                    : words_at(sentence, at);
  for (double last = 0; number && scale_of(sentence, number->to) > last;) {
    last = scale_of(sentence, number->to++);
    number->value *= last;
    const size_t next = number->to + (sentence[number->to] == "and" ? 1 : 0);
    // In "between one hundred and two hundred" the second is a number of its own.
    const auto rest = last >= 100 && small_number(sentence[next])
                          ? number_at(sentence, next, locale)
                          : std::nullopt;
    if (rest && rest->value < last) {
      number->value += rest->value;
      number->to = rest->to;
    }
  }
  return number;
}

std::optional<Amount> ordinal_at(const Sentence& sentence, size_t at) {
  static const Strings names = split(
      "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
      "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
      ' ');
  if (sentence.is(at + 1, "st nd rd th") && sentence.word(at + 1).joined) {
    const auto number = parse_integer(sentence[at]);
    return number && *number < 1000
               ? std::optional(Amount{{at, at + 2}, static_cast<double>(*number)})
               : std::nullopt;
  }
  if (sentence[at] == "thirtieth") {
    return Amount{{at, at + 1}, 30};
  }
  const size_t tens = sentence.is(at, "twenty thirty") ? 1 : 0;
  auto place = place_among(sentence[at + tens], names);
  // A slip in one of the first three. The later ones are a letter from "fifty" or "tents".
  const bool points = sentence[at - 1] == "the" || sentence[at + 1] == "one";
  for (int known = 0; known < 3 && !place && points && !sentence.is(at, "seconds thirst");
       ++known) {
    if (sentence[at].size() >= 5 && edit_distance(sentence[at], names[known]) == 1) {
      place = known;
    }
  }
  const double base = tens > 0 ? small_number(sentence[at]).value_or(0) : 0;
  return place ? std::optional(Amount{{at, at + tens + 1}, base + *place + 1}) : std::nullopt;
}

std::vector<Amount> find_amounts(const Sentence& sentence, const Locale& locale) {
  std::vector<Amount> amounts;
  for (size_t at = 0; at < sentence.size();) {
    const auto ordinal = ordinal_at(sentence, at);
    auto amount = number_at(sentence, at, locale);
    const bool in_code = sentence.word(at).joined && sentence.is(at - 1, Word::Kind::letters) &&
                         sentence.is(at, Word::Kind::digits) && sentence[at - 1].size() < 3 &&
                         sentence[at - 1] != "x";
    const bool after_code = sentence.word(at).joined && sentence[at - 1] == "-" &&
                            sentence.word(at - 1).joined &&
                            sentence.is(at - 2, Word::Kind::letters) &&
                            sentence[at - 2].size() <= 3 && sentence[at - 2] != "sub";
    if (ordinal || !amount || in_code || after_code || is_pronoun_one(sentence, at)) {
      at = ordinal ? ordinal->to : at + 1;
      continue;
    }
    take_currency(sentence, *amount, amounts.empty() ? 0 : amounts.back().to, locale);
    take_bound(sentence, *amount);
    if (!amounts.empty()) {
      join_range(sentence, amounts.back(), *amount);
    }
    at = amounts.emplace_back(*amount).to;
  }
  return amounts;
}

}  // namespace decant
