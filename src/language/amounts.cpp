#include "language/amounts.hpp"

#include "language/grammar.hpp"

namespace decant {

namespace {

Amount amount_of(const Match& sum, Span whole) {
  const double value = sum.number("units") / sum.number("over", 1) + sum.number("tenths") / 10 +
                       sum.number("cents") / 100;
  return {sum, value, sum.has("money"), Amount::Bound::none, whole};
}

}  // namespace

std::vector<Amount> find_amounts(const Sentence& sentence, const Locale& locale) {
  using Bound = Amount::Bound;
  static const Grammar grammar("amounts.amount");
  std::vector<Amount> amounts;
  for (const Match& match : grammar.find(sentence, locale)) {
    Amount first = amount_of(match.parts.at(0), match);
    if (match.parts.size() == 1) {
      first.bound = match.has("at_most")    ? Bound::at_most
                    : match.has("at_least") ? Bound::at_least
                    : match.has("about")    ? Bound::about
                                            : Bound::none;
      amounts.push_back(first);
      continue;
    }
    Amount second = amount_of(match.parts[1], {match.parts[1].from, match.to});
    first.whole.to = second.from;
    first.is_money = second.is_money = first.is_money || second.is_money;
    first.bound = first.value <= second.value ? Bound::at_least : Bound::at_most;
    second.bound = first.value <= second.value ? Bound::at_most : Bound::at_least;
    amounts.insert(amounts.end(), {first, second});
  }
  return amounts;
}

}  // namespace decant
