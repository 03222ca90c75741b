// The classes of words that patterns name and code reads.
#include <cmath>

#include "base/text.hpp"
#include "language/amounts.hpp"
#include "language/calendar_names.hpp"
#include "language/grammar.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

using Read = std::optional<Match>;

Read words_if(bool holds, size_t at, size_t length = 1) {
  return holds ? Read(Match{{at, at + length}}) : std::nullopt;
}

Read number_match(const std::optional<Amount>& number) {
  return number ? Read(Match{*number, {{"n", number->value}}}) : std::nullopt;
}

Read whole_match(const Sentence& sentence, size_t at, const Locale& locale) {
  const Read number = number_match(number_at(sentence, at, locale));
  const bool is_plain = !sentence.is(at, Word::Kind::digits) || parse_integer(sentence[at]);
  return number && is_plain && std::trunc(number->number("n")) == number->number("n")
             ? number
             : std::nullopt;
}

/// A number that is not the end of a code such as "A4" or "LE-408".
Read quantity_match(const Sentence& sentence, size_t at, const Locale& locale) {
  const bool has_dash = sentence[at - 1] == "-" && sentence.word(at - 1).joined;
  const size_t prefix = at - (has_dash ? 2 : 1);
  const bool in_code = sentence.word(at).joined && sentence.is(at, Word::Kind::digits) &&
                       sentence.is(prefix, Word::Kind::letters) &&
                       sentence[prefix].size() <= (has_dash ? 3 : 2) &&
                       !sentence.is(prefix, "numbers.prefixes"_words);
  return in_code ? std::nullopt : number_match(number_at(sentence, at, locale));
}

/// The numbers of a word such as "7:30". Empty if it holds anything else.
std::vector<double> fields_of(const std::string& word, char mark) {
  std::vector<double> numbers;
  for (const std::string& field : split(word, mark)) {
    const auto number = parse_integer(field);
    if (!number || field.size() > 4) {
      return {};
    }
    numbers.push_back(static_cast<double>(*number));
  }
  return numbers;
}

/// "7:30", "19:30:05", "7.30" and "730". Its "n" is 1 if it has a colon.
Read clock_match(const Sentence& sentence, size_t at, const Locale&) {
  if (!sentence.is(at, Word::Kind::digits) || sentence[at].size() < 3) {
    return std::nullopt;
  }
  std::string word = sentence[at];
  const bool has_colon = has(word, ':');
  if (!has_colon && !replace_each(word, ".", ":")) {
    word.insert(word.size() - 2, ":");
  }
  const std::vector<double> fields = fields_of(word, ':');
  if (fields.size() < 2 || fields.size() > (has_colon ? 3 : 2) || word[word.size() - 3] != ':') {
    return std::nullopt;
  }
  return Match{{at, at + 1},
               {{"hour", fields[0]},
                {"minute", fields[1]},
                {"n", has_colon ? 1 : 0},

                {"padded", word[0] == '0' ? 1 : 0}}};
}

/// "2027-03-04", "4/3/27", "4/3", "4.3.2027", in the locale's order unless only the other can be.
Read figures_match(const Sentence& sentence, size_t at, const Locale& locale) {
  if (!sentence.is(at, Word::Kind::digits)) {
    return std::nullopt;
  }
  const bool is_dotted = has(sentence[at], '.');
  const char mark = is_dotted ? '.' : sentence[at + 1] == "-" ? '-' : '/';
  std::string text = sentence[at];
  size_t end = at + 1;
  for (; !is_dotted && end < at + 5 && sentence[end][0] == mark &&
         sentence.word(end).joined == sentence.word(at + 1).joined &&
         sentence.is(end + 1, Word::Kind::digits);
       end += 2) {
    text.append(sentence[end]).append(sentence[end + 1]);
  }
  std::vector<double> fields = fields_of(text, mark);
  if (fields.size() != 3 && (fields.size() != 2 || mark != '/')) {
    return std::nullopt;
  }
  if (fields.size() == 3 && fields[0] > 31) {
    std::swap(fields[0], fields[2]);
  } else if (fields[1] > 12 || (!is_dotted && fields[0] <= 12 && puts_month_first(locale))) {
    std::swap(fields[0], fields[1]);
  }
  Match match{{at, end}, {{"day", fields[0]}, {"month", fields[1]}}};
  if (fields.size() == 3) {
    match.values["year"] = fields[2];
  }
  // With a year in full it was meant as a date, even if there is no such month.
  const bool is_date = fields[0] >= 1 && fields[0] <= 39 && fields[1] >= 1 &&
                       fields[1] <= (match.number("year") >= 1900 ? 39 : 12);
  return is_date ? Read(match) : std::nullopt;
}

/// Before a word, as in "March '28". It is in no word itself.
Read apostrophe_match(const Sentence& sentence, size_t at, const Locale&) {
  const auto before = std::string_view(sentence.text()).substr(0, sentence.word(at).begin);
  return words_if(before.ends_with(" '") || before.ends_with(" ’"), at, 0);
}

template <Word::Kind Kind>
Read kind_match(const Sentence& sentence, size_t at, const Locale&) {
  return words_if(sentence.is(at, Kind), at);
}

template <unsigned (*Named)(const std::string&)>
Read name_match(const Sentence& sentence, size_t at, const Locale&) {
  const unsigned number = Named(sentence[at]);
  return number > 0 ? Read(Match{{at, at + 1}, {{"n", number}}}) : std::nullopt;
}

}  // namespace

Terminal terminal_named(std::string_view name) {
  static const std::map<std::string_view, Terminal> terminals{
      {"number", quantity_match},
      {"whole", whole_match},
      {"clock", clock_match},
      {"figures", figures_match},
      {"month_name", name_match<month_named>},
      {"weekday_name", name_match<weekday_named>},
      {"letters", kind_match<Word::Kind::letters>},
      {"digits", kind_match<Word::Kind::digits>},
      {"currency_sign", kind_match<Word::Kind::currency>},
      {"ordinal",
       [](auto& words, size_t at, auto&) { return number_match(ordinal_at(words, at)); }},
      {"currency_code",
       [](auto& words, size_t at, auto& locale) {
         return words_if(words[at].size() == 3 && words[at] == lower(locale.currency()), at);
       }},
      {"content", [](auto& words, size_t at, auto&) { return words_if(words.is_content(at), at); }},
      {"joined",
       [](auto& words, size_t at, auto&) { return words_if(words.word(at).joined, at, 0); }},
      {"apostrophe", apostrophe_match},
      {"start", [](auto&, size_t at, auto&) { return words_if(at == 0, at, 0); }},
      {"end", [](auto& words, size_t at, auto&) { return words_if(at == words.size(), at, 0); }}};
  const auto found = terminals.find(name);
  return found == terminals.end() ? nullptr : found->second;
}

}  // namespace decant
