#include "language/times.hpp"

#include "base/text.hpp"
#include "language/amounts.hpp"

namespace decant {

namespace {

constexpr std::string_view kBeforeNoon = "am|a . m|a . m .|in the morning";
constexpr std::string_view kAfterNoon = "pm|p . m|p . m .|in the afternoon|in the evening|at night";

struct Dial : Span {
  int hour = 0;
  int minute = 0;
  bool plain = false;  ///< It can only be a time.
  bool exact = false;  ///< Written for a 24-hour clock.
};

/// "7", "7:30", "19.30", "seven thirty", "half past seven", "quarter to eight".
std::optional<Dial> dial_at(const Sentence& sentence, size_t at, const Locale& locale) {
  for (const auto& [phrases, minute] : {std::pair("half past", 30),
                                        {"quarter past|a quarter past|quarter after", 15},
                                        {"quarter to|a quarter to", -15}}) {
    const size_t lead = sentence.phrase_at(at, phrases);
    const auto hour = lead > 0 ? number_at(sentence, at + lead, locale) : std::nullopt;
    if (hour && hour->value <= 12) {
      return Dial{{at, hour->to}, static_cast<int>(hour->value), minute, true};
    }
  }
  const std::string& word = sentence[at];
  if (const size_t mark = word.find_first_of(":."); mark <= 2 && word.size() == mark + 3) {
    const auto hour = parse_integer(word.substr(0, mark));
    const auto minute = parse_integer(word.substr(mark + 1));
    return hour && minute ? std::optional(Dial{{at, at + 1},
                                               static_cast<int>(*hour),
                                               static_cast<int>(*minute),
                                               word[mark] == ':',
                                               word[0] == '0'})
                          : std::nullopt;
  }
  const auto hour = number_at(sentence, at, locale);
  if (!hour || hour->value > 23 || word.find_first_of(".,") != std::string::npos) {
    return std::nullopt;
  }
  Dial dial{*hour, static_cast<int>(hour->value)};
  const auto minute =
      sentence.is(at, Word::Kind::letters) && sentence.is(dial.to, Word::Kind::letters)
          ? number_at(sentence, dial.to, locale)
          : std::nullopt;
  if (minute && minute->value >= 10 && minute->value < 60) {
    dial.minute = static_cast<int>(minute->value);
    dial.to = minute->to;
  }
  return dial;
}

std::optional<Hour> hour_at(const Sentence& sentence, size_t at, const Locale& locale,
                            bool bare_hours) {
  if (sentence.is(at, "noon midday midnight")) {
    return Hour{{at, at + 1}, std::chrono::hours(sentence[at] == "midnight" ? 0 : 12)};
  }
  const auto dial = dial_at(sentence, at, locale);
  if (!dial || dial->hour > 23 || dial->minute > 59) {
    return std::nullopt;
  }
  const size_t end = dial->to + sentence.phrase_at(dial->to, "oclock|o clock");
  // The start of "9 to 11 am" takes its half of the day from the end.
  const auto until =
      sentence.is(end, "to - until till and") ? dial_at(sentence, end + 1, locale) : std::nullopt;
  const size_t half_at = until && dial->hour % 12 < until->hour % 12 ? until->to : end;
  const size_t before = sentence.phrase_at(half_at, kBeforeNoon);
  const size_t after = sentence.phrase_at(half_at, kAfterNoon);
  const bool led = (sentence.is(at - 1, "at @ by around") || dial->size() == sentence.size()) &&
                   !sentence.is(end, "people guests adults nights days dollars of st nd rd th");
  if (!dial->plain && end == dial->to && before + after == 0 && !(bare_hours && led)) {
    return std::nullopt;
  }
  int hour = dial->hour;
  if (before > 0) {
    hour %= 12;
  } else if (hour < 12 &&
             (after > 0 || sentence.says_any("tonight evening dinner afternoon") ||
              (hour <= 7 && hour > 0 && !dial->exact && !sentence.says_any("morning breakfast")))) {
    hour += 12;
  }
  constexpr int kMinutesInADay = 24 * 60;
  return Hour{{at, half_at == end ? end + before + after : end},
              TimeOfDay((hour * 60 + dial->minute + kMinutesInADay) % kMinutesInADay)};
}

}  // namespace

std::vector<Hour> find_times(const Sentence& sentence, const Locale& locale, bool bare_hours) {
  std::vector<Hour> hours;
  for (size_t at = 0; at < sentence.size();) {
    const auto hour = hour_at(sentence, at, locale, bare_hours);
    at = hour ? hours.emplace_back(*hour).to : at + 1;
  }
  return hours;
}

}  // namespace decant
