#include "resolve/core_clause.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "language/assent.hpp"
#include "language/words_literal.hpp"
#include "resolve/choice.hpp"
#include "resolve/refusals.hpp"
#include "resolve/spans.hpp"

namespace decant {
namespace {

/// Each costs a reading.
constexpr size_t kMostClauses = 4;

/// Empty if there is only one, or too many.
Strings clauses_in(const Sentence& sentence) {
  Strings clauses;
  for (size_t from = 0, at = 0; at <= sentence.size(); ++at) {
    const bool parts =
        sentence.is(at, ", . ; !") ||
        (sentence.is(at, "grammar.clause_joins"_words) && !sentence.is(at, "refusals.but"_words));
    if (at == sentence.size() ||
        (parts && !(sentence.word(at).joined && sentence.word(at + 1).joined))) {
      if (at > from) {
        clauses.push_back(sentence.quote({from, at}));
      }
      from = at + 1;
    }
  }
  return clauses.size() > 1 && clauses.size() <= kMostClauses ? clauses : Strings();
}

bool takes_days(const Chooser& chooser) {
  const Shape* last = chooser.interpreter.spec().shape(chooser.situation.last_shape);
  return last && std::ranges::any_of(last->input, [](const Field& field) {
           return field.type.kind == Type::Kind::date || field.type.kind == Type::Kind::daterange;
         });
}

Result<bool> only_explains(const Chooser& chooser, const std::string& clause) {
  using enum Mention::Kind;
  const Sentence words(clause);
  const Reading reading = TRY(chooser.read(clause));
  const auto is_value = [&](const Mention& mention) {
    const bool is_pronoun =
        "grammar.one"_words.has(fold(clause.substr(mention.begin, mention.end - mention.begin)));
    const bool is_idle = chooser.situation.draft_shape.empty() && mention.kind == date &&
                         words.is(0, "needs.tellers"_words) && !takes_days(chooser);
    return has(std::array{row, money, number, date, time, email}, mention.kind) && !is_pronoun &&
           !is_idle;
  };
  return !has(clause, '?') && !find_phrase(words, {0, words.size()}, "requests.commands"_words) &&
         !(sounds_like_request(clause) && !words.is(0, "needs.tellers"_words)) &&
         std::ranges::none_of(reading.mentions(), is_value);
}

/// What `read` makes of the first clause that it makes anything of, if the others only explain.
template <class Found, class Read>
Result<std::optional<Found>> in_one_clause(const Chooser& chooser, std::string_view text,
                                           Read read) {
  const Strings clauses = clauses_in(Sentence(text));
  for (const std::string& clause : clauses) {
    if (std::optional<Found> found = TRY(read(TRY(chooser.read(clause)), clause))) {
      for (const std::string& other : clauses) {
        const bool may_undo = &other > &clause && (read_assent(other) == Assent::no ||
                                                   read_assent(other) == Assent::cancel);
        if (&other != &clause && (may_undo || !TRY(only_explains(chooser, other)) ||
                                  TRY(read(TRY(chooser.read(other)), other)))) {
          return std::nullopt;
        }
      }
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace

Result<std::optional<FormAnswer>> answer_in_one_clause(const Chooser& chooser,
                                                       std::string_view text,
                                                       const OpenForm& form) {
  return in_one_clause<FormAnswer>(
      chooser, text,
      [&](const Reading& reading,
          const std::string& /*clause*/) -> Result<std::optional<FormAnswer>> {
        const FormAnswer answer = TRY(reading.answer(form));
        const auto changes = [&](const Record::Entry& entry) {
          return !entry.second.is_null() && form.args[entry.first] != entry.second;
        };
        const bool is_clean = answer.how == FormAnswer::How::certain &&
                              answer.arguments.unclear.empty() &&
                              answer.arguments.unexplained.empty();
        return is_clean && std::ranges::any_of(answer.arguments.said, changes)
                   ? std::optional(answer)
                   : std::nullopt;
      });
}

Result<std::optional<Arguments>> exclusion_in_one_clause(const Chooser& chooser,
                                                         std::string_view text) {
  const auto excludes = [](const std::string& words) {
    const Sentence sentence(words);
    return find_phrase(sentence, {0, sentence.size()}, "refusals.before"_words) ||
           sentence.says_any("refusals.totals"_words);
  };
  if (!excludes(std::string(text))) {
    return std::nullopt;
  }
  return in_one_clause<Arguments>(
      chooser, text,
      [&](const Reading& reading, const std::string& clause) -> Result<std::optional<Arguments>> {
        return excludes(clause) ? TRY(reading.refinement()) : std::nullopt;
      });
}

}  // namespace decant
