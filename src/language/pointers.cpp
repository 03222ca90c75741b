#include "language/pointers.hpp"

#include "language/amounts.hpp"

namespace decant {

namespace {

std::optional<Pointer> place_at(const Sentence& sentence, size_t at, const Locale& locale) {
  Pointer pointer{{at, at + 1}, Pointer::Kind::place};
  if (const auto ordinal = ordinal_at(sentence, at)) {
    const size_t from_end = sentence.phrase_at(ordinal->to, "last|to last|from last|from the end");
    pointer.to = ordinal->to + from_end;
    pointer.place = static_cast<int>(ordinal->value) * (from_end > 0 ? -1 : 1);
    // "First, show me…" and "wait a second" place nothing.
    const bool is_aside = at == 0 && sentence.is(1, ", i of show let tell can");
    if (is_aside || (sentence.is(at - 1, "a one") && sentence[at] == "second") ||
        sentence[at - 1] == "at") {
      return std::nullopt;
    }
  } else if (const size_t length = sentence.phrase_at(at,
                                                      "last|latest|final|bottom|latter|newest|"
                                                      "most recent")) {
    pointer.to = at + length;
    pointer.place = -1;
  } else if (sentence.is(at, "top former") && sentence[at - 1] == "the") {
    pointer.place = 1;
  } else if (const size_t lead = sentence.phrase_at(at,
                                                    "number|#|option|item|item #|item number|"
                                                    "no .|nr|result")) {
    const auto number = number_at(sentence, at + lead, locale);
    if (!number || number->value < 1 || number->value > 99) {
      return std::nullopt;
    }
    return Pointer{{at, number->to}, Pointer::Kind::place, static_cast<int>(number->value)};
  } else {
    return std::nullopt;
  }
  const auto count = number_at(sentence, pointer.to, locale);
  if (count && std::abs(pointer.place) == 1 && count->value >= 2 && count->value <= 10) {
    pointer.count = static_cast<int>(count->value);
    pointer.to = count->to;
  }
  const bool is_time =
      sentence.is(pointer.to,
                  "day days night week weeks weekend month months "
                  "year years time quarter name summer winter spring autumn christmas monday "
                  "tuesday wednesday thursday friday saturday sunday");
  return is_time ? std::nullopt : std::optional(pointer);
}

std::optional<Pointer> pointer_at(const Sentence& sentence, size_t at, const Locale& locale) {
  using Kind = Pointer::Kind;
  const auto spelled = [&](std::string_view phrases, Kind kind, int count = 1) {
    const size_t length = sentence.phrase_at(at, phrases);
    return length > 0 ? std::optional(Pointer{{at, at + length}, kind, 0, count}) : std::nullopt;
  };
  // "Make it three" and "is it possible" point at nothing in particular, but a lone row on screen
  // is still what they are about.
  for (const auto& pointer :
       {place_at(sentence, at, locale),
        spelled("cheaper|cheapest|less expensive|least expensive|lowest priced", Kind::cheapest),
        spelled("pricier|priciest|dearer|dearest|more expensive|most expensive", Kind::dearest),
        spelled("both|both of them|both of these|both of those|these two|those two|the two of them",
                Kind::these, 2),
        spelled("all of them|all of these|all of those|them all|these|those|them|they", Kind::these,
                0),
        spelled("one in the middle|middle", Kind::middle), spelled("it|its|this|that", Kind::it)}) {
    if (pointer) {
      return pointer;
    }
  }
  if (sentence[at] == "other" && sentence[at - 1] == "the") {
    return Pointer{{at, at + 1}, Kind::other};
  }
  if (is_pronoun_one(sentence, at) && sentence[at - 1] != "which") {
    return Pointer{{at, at + 1}, Kind::described};
  }
  return std::nullopt;
}

}  // namespace

bool is_pronoun_one(const Sentence& sentence, size_t at) {
  if (sentence[at] != "one") {
    return sentence[at] == "ones";
  }
  if (sentence.is(at + 1, "hundred thousand dozen")) {
    return false;
  }
  // A determiner opens the phrase that "one" closes: "the big blue one".
  for (size_t back = 1; back <= 4; ++back) {
    if (sentence.is(at - back, "the this that which a an another any each")) {
      return true;
    }
    const size_t word = at - back;
    if (!sentence.is_content(word) && !sentence.is(word, "other more most $ € £") &&
        !sentence.is(word, Word::Kind::digits)) {
      break;
    }
  }
  const bool closes = !sentence.is_content(at + 1) && !sentence.is(at + 1, "of more");
  return closes && sentence.is_content(at - 1) &&
         !sentence.is(at - 1, "add take remove order make book reserve keep quantity qty");
}

std::vector<Pointer> find_pointers(const Sentence& sentence, const Locale& locale) {
  std::vector<Pointer> pointers;
  for (size_t at = 0; at < sentence.size();) {
    auto pointer = pointer_at(sentence, at, locale);
    if (!pointer) {
      ++at;
      continue;
    }
    const bool dated = sentence.is(
        pointer->to, "week weekend month year morning evening time summer winter spring autumn");
    pointer->to += sentence.is(pointer->to, "one ones") ? 1 : 0;
    at = pointer->to;
    if (!dated) {
      pointers.push_back(*pointer);
    }
  }
  return pointers;
}

}  // namespace decant
