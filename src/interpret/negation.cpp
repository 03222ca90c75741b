#include "interpret/negation.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "language/sentence.hpp"
#include "language/words_literal.hpp"

namespace decant {

namespace {

/// Words, in what a sentence ends by sparing: "but not the lemon cake."
constexpr size_t kLongestSpared = 3;

bool breaks_clause(const Sentence& sentence, size_t at) {
  return sentence.is(at, Word::Kind::mark) || sentence.is(at, "negation.clause break"_words);
}

/// The number of words at `at` that deny an action.
size_t denial_at(const Sentence& sentence, size_t at) {
  size_t length = sentence.phrase_at(at, "negation.denial"_words);
  if (length == 0 && sentence.is(at - 1, Word::Kind::mark)) {
    const auto is_ending = [&](const std::string& ending) {
      return sentence[at + 1].ends_with(ending);
    };
    const bool opens = sentence.is(at, "negation.opening denial"_words) &&
                       sentence.is_content(at + 1) &&
                       !sentence.is(at + 1, "negation.not denied"_words);
    const bool progressive =
        sentence.is(at, "negation.progressive denial"_words) &&
        std::ranges::any_of(("negation.progressive ending"_words).entries(), is_ending);
    length = opens || progressive ? 1 : 0;
  }
  const bool cancelled = length == 0 || sentence.is(at - 1, "negation.cancelled by before"_words) ||
                         sentence.is(at + length, "negation.cancelled by after"_words);
  return cancelled ? 0 : length;
}

/// The clause from the verb on, without words such as "any more".
void read_affirmative(const Sentence& sentence, Span words, Negation& negation) {
  Strings kept;
  for (size_t at = words.from; at < words.to;) {
    const size_t ceasing = sentence.phrase_at(at, "negation.cessation"_words);
    if (ceasing == 0) {
      kept.push_back(sentence.quote({at, at + 1}));
    }
    at += std::max<size_t>(ceasing, 1);
  }
  negation.affirmative = join(kept, " ");
}

std::optional<Negation> negation_at(const Sentence& sentence, Span denial) {
  Span clause = denial;
  while (!breaks_clause(sentence, clause.from - 1)) {
    --clause.from;
  }
  while (!breaks_clause(sentence, clause.to)) {
    ++clause.to;
  }
  size_t verb = denial.to;
  while (const size_t length = sentence.phrase_at(verb, "negation.before verb"_words)) {
    verb += length;
  }
  if (sentence.phrase_at(verb, "negation.keeping"_words) > 0) {
    return std::nullopt;
  }
  Negation negation;
  if (verb < clause.to) {
    negation.verb = sentence[verb];
    read_affirmative(sentence, {verb, clause.to}, negation);
  }
  negation.rest = trim(sentence.quote({0, clause.from}) + " " +
                       sentence.quote({clause.to + 1, sentence.size()}));
  negation.past = sentence.phrase_at(denial.from, "negation.past denial"_words) > 0;
  negation.unwanted =
      verb < clause.to && sentence.phrase_before(verb, "negation.declining"_words) > 0;
  negation.order = !negation.past && !sentence.is(denial.from, "requests.subject"_words);
  for (size_t at = clause.from; at < clause.to; ++at) {
    negation.order &= at >= denial.from || sentence.is(at, "negation.before order"_words);
    negation.ceases |= sentence.phrase_at(at, "negation.cessation"_words) > 0;
  }
  return negation;
}

}  // namespace

std::optional<Negation> find_negation(std::string_view text) {
  const Sentence sentence(text);
  for (size_t at = 0; at < sentence.size(); ++at) {
    const size_t length = denial_at(sentence, at);
    if (auto negation = length > 0 ? negation_at(sentence, {at, at + length}) : std::nullopt) {
      return negation;
    }
  }
  return std::nullopt;
}

std::string blank_misleading(std::string_view text) {
  const Sentence sentence(text);
  std::string plain(text);
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (const size_t length = sentence.phrase_at(at, "negation.urging"_words)) {
      const size_t size = sentence.word(at + length - 1).end - sentence.word(at).begin;
      plain.replace(sentence.word(at).begin, size, size, ' ');
    }
    const size_t spared = at > 1 ? sentence.phrase_at(at, "refusals.sparing"_words) : 0;
    if (spared > 0 && sentence.size() - at - spared <= kLongestSpared) {
      const size_t size = plain.size() - sentence.word(at).begin;
      plain.replace(sentence.word(at).begin, size, size, ' ');
    }
  }
  return plain;
}

bool names_as_done(const Shape& shape, const Negation& negation) {
  const std::string verb = verb_of(shape);
  const Strings words = split(lower(negation.affirmative), ' ');
  return std::ranges::any_of(("negation.participle ending"_words).entries(),
                             [&](const std::string& ending) { return has(words, verb + ending); });
}

bool asks_by_denying(const Candidate& candidate, const Negation& negation) {
  return !negation.verb.empty() &&
         std::ranges::any_of(candidate.sentences, [&](const std::string& sentence) {
           const auto own = find_negation(sentence);
           return own && own->verb == negation.verb && own->order == negation.order;
         });
}

}  // namespace decant
