// The words of a need, without the request around them.
#include "base/text.hpp"
#include "resolve/binding.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

/// Words that ask, rather than say what for, when they stand at either end.
constexpr std::string_view kFrame =
    "carry stock stocks stocked range selection collection catalog catalogue shop shopping store "
    "help check display view bring pull fetch order pick good nice great decent new cheap "
    "inexpensive affordable best price priced prices cost costs costing spend pay budget less "
    "today right chance happen curious keen love fancy require prefer preferably ideally made "
    "come comes sale goods merchandise whole entire full out cheers morning sorted first low high "
    "filter narrow";
constexpr std::string_view kAsksForAThing =
    "looking for|searching for|show me|you sell|you carry|you stock|you have|to sell|got any|"
    "find me|interested in|look at|in the market for|shopping for";
constexpr std::string_view kMayAskForAThing =
    "need|want|wanted|id like|id love|would like|would love|after|buy|get|what|which";
constexpr std::string_view kNeverNeeded = "please pls plz thanks cheap inexpensive affordable";

bool is_frame(const Binding& binding, const Entity& entity, size_t at) {
  const Sentence& sentence = binding.sentence;
  if (sentence.is(at, Word::Kind::mark) || sentence.is(at, Word::Kind::currency) ||
      is_stop_word(sentence[at]) ||
      singular(sentence[at]) == singular(name_as_words(entity.name))) {
    return true;
  }
  const bool is_named = std::ranges::any_of(binding.findings.names, [&](const Name& name) {
    return name.holds(at) && (name.size() > 1 || sentence[at - 1] != "good");
  });
  const bool is_label = std::ranges::any_of(binding.shape.input, [&](const Field& field) {
    return !field.facet.empty() && sentence.wording_at(at, wordings_of(field)) > 0;
  });
  return !is_named && (sentence.is(at, kFrame) || is_label);
}

/// In a chatty message, the clause that asks outright for a thing. All of it if none does.
Span asking_clause(const Binding& binding, const Entity& entity) {
  const Sentence& sentence = binding.sentence;
  Span clause = binding.scope;
  for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
    const size_t firm = sentence.phrase_at(at, kAsksForAThing);
    const size_t from = at + std::max(firm, sentence.phrase_at(at, kMayAskForAThing));
    size_t to = from;
    while (from > at && to < binding.scope.to && !sentence.is(to, ". ! ? ; because since") &&
           !(sentence.is(to, ", and as") &&
             sentence.is(to + 1, "i im ive id it its my we mine any")) &&
           sentence.phrase_at(to, "as long as") == 0) {
      ++to;
    }
    size_t first = from;
    while (first < to &&
           (is_frame(binding, entity, first) || !binding.is_free({first, first + 1})) &&
           !sentence.is(first, "something anything to for that")) {
      ++first;
    }
    const bool is_named = std::ranges::any_of(binding.findings.names, [&](const Name& name) {
      return name.overlaps({first, std::min(to, first + 3)}) && !name.titled.empty();
    });
    if (first < to && !is_frame(binding, entity, first) && (firm > 0 || is_named)) {
      clause = {from, to};
    }
  }
  return clause;
}

/// The free words between two gaps, as typed, without the grammar that hung on the gap.
std::string quote_run(const Sentence& sentence, Span run, bool is_first) {
  const auto dangles = [&](size_t at) {
    return sentence.is(at, Word::Kind::mark) || is_stop_word(sentence[at]);
  };
  while (run.size() > 0 && dangles(run.to - 1)) {
    --run.to;
  }
  while (!is_first && run.size() > 0 && sentence.is(run.from, Word::Kind::mark)) {
    ++run.from;
  }
  std::string text;
  for (size_t at = run.from; at < run.to; ++at) {
    const Word& word = sentence.word(at);
    const size_t begin = word.joined && at > run.from ? sentence.word(at - 1).end : word.begin;
    text += word.joined || text.empty() ? "" : " ";
    text += sentence.text().substr(begin, word.end - begin);
  }
  return text;
}

}  // namespace

void bind_search(Binding& binding) {
  const Sentence& sentence = binding.sentence;
  const auto field = std::ranges::find_if(
      binding.shape.input, [](const Field& argument) { return !argument.searches.empty(); });
  const Entity* entity =
      field == binding.shape.input.end() ? nullptr : binding.sources.spec.entity(field->searches);
  if (!entity) {
    return;
  }
  const auto is_needed = [&](size_t at) {
    return binding.is_free({at, at + 1}) && !sentence.is(at, kNeverNeeded);
  };
  Span need = asking_clause(binding, *entity);
  while (need.size() > 0 && (!is_needed(need.from) || is_frame(binding, *entity, need.from))) {
    ++need.from;
  }
  while (need.size() > 0 && (!is_needed(need.to - 1) || is_frame(binding, *entity, need.to - 1))) {
    --need.to;
  }
  // A refusal is part of the need: "anything but candles".
  const bool refused = need.size() > 0 && sentence.refusal_before(need.from) > 0 &&
                       sentence.phrase_before(need.from, "dont have|dont have any") == 0 &&
                       !sentence.is(need.from - 2, "you u") && sentence[need.from - 1] != "no";
  Strings runs = refused ? Strings{"not"} : Strings();
  for (size_t from = need.from, at = from; at <= need.to; ++at) {
    if (at == need.to || !is_needed(at)) {
      runs.push_back(quote_run(sentence, {from, at}, from == need.from));
      from = at + 1;
    }
  }
  std::erase(runs, "");
  if (!runs.empty()) {
    binding.set(*field, join(runs, " "), need);
  }
}

}  // namespace decant
