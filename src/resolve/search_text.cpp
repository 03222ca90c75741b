// The words of a need, without the request and the chatter around them.
#include "base/text.hpp"
#include "language/calendar_names.hpp"
#include "resolve/binding.hpp"
#include "search/catalogue.hpp"
#include "search/terms.hpp"
#include "search/word_meanings.hpp"

namespace decant {

namespace {

struct NeedReader {
  Binding& binding;
  const Field& field;
  bool excludes = false;  ///< Something was refused, which is a need in itself.
  const Sentence& sentence = binding.sentence;
  const Findings& findings = binding.findings;
  /// An example may ask for a thing without marking it, so its words are no frame after "you sell".
  bool asks_outright = true;

  Role role_at(size_t at) const {
    const auto is_in = [&](const Name& name) {
      return name.entity == field.searches && name.holds(at);
    };
    return std::ranges::any_of(findings.names, is_in)
               ? Role::label
               : binding.sources.role_of(field.searches, sentence[at]);
  }

  /// A plural that an example leaves unmarked before a marked value: "treatments under [£30]".
  bool is_general_noun(size_t at) const {
    constexpr size_t kFewExamples = 20;
    const auto& examples = binding.shape.examples;
    return examples.size() < kFewExamples && singular(sentence[at]) != sentence[at] &&
           !sentence.is_content(at - 1) && sentence.is_content(at) &&
           std::ranges::any_of(
               examples,
               [&](const Example& example) {
                 return !example.marks.empty() &&
                        has(words_of(example.text.substr(0, example.marks[0].begin)), sentence[at]);
               });
  }

  /// "Can I peek", "what you charge": no row has the word, and it stands where a verb does.
  bool is_unknown_verb(size_t at) const {
    return sentence.is(at - 1, "needs.before_verb"_words) && sentence.is_content(at) &&
           !sentence.is_content(at + 1) && role_at(at) == Role::none;
  }

  /// "Courses", in a search of classes.
  bool is_other_word_for_rows(size_t at) const {
    constexpr float kSameThing = 0.65F;
    const Strings asked = words_of(binding.shape.asks);
    return singular(sentence[at]) != sentence[at] && sentence.is_content(at) &&
           !sentence.is_content(at - 1) && role_at(at) == Role::none && !asked.empty() &&
           binding.sources.catalogue.meanings().cosine(sentence[at], asked.back()) >= kSameThing;
  }

  /// Whether the word asks, rather than says what for.
  bool is_frame(size_t at) const {
    if (sentence.is(at, Word::Kind::mark) || sentence.is(at, Word::Kind::currency) ||
        singular(sentence[at]) == singular(name_as_words(field.searches))) {
      return true;
    }
    const bool is_named = std::ranges::any_of(findings.names, [&](const Name& name) {
      return name.holds(at) && (name.size() > 1 || !sentence.is(at - 1, "needs.praise"_words));
    });
    const bool is_label = std::ranges::any_of(binding.shape.input, [&](const Field& other) {
      return &other != &field && sentence.wording_at(at, wordings_of(other)) > 0;
    });
    const bool is_vacant =
        sentence.is(at, "needs.vacant"_words) && sentence.is(at - 1, "needs.before_vacant"_words);
    const bool is_rate = sentence.is(at, "needs.rates"_words) &&
                         (sentence.is(at - 1, "needs.per"_words)) &&
                         std::ranges::any_of(findings.amounts, [&](const Amount& amount) {
                           return amount.to < at && amount.whole.to + 2 >= at;
                         });
    const bool is_any_row =
        (singular(sentence[at]) != sentence[at] &&
         "rows.occasions"_words.has(singular(sentence[at])) && !sentence.is_content(at + 1) &&
         sentence.is(at, "needs.frame"_words)) ||
        (role_at(at) == Role::none && binding.sources.spec.entity(singular(sentence[at])) &&
         binding.sources.spec.entity(singular(sentence[at]))->owned) ||
        (at == 0 && sentence.is(at, "needs.vacant"_words) &&
         (!sentence.is_content(1) || month_named(sentence[1]) > 0));
    if (is_rate || is_any_row || is_general_noun(at) || is_unknown_verb(at) ||
        is_other_word_for_rows(at) || is_vacant) {
      return true;
    }
    if (is_stop_word(sentence[at]) || is_named) {
      return is_stop_word(sentence[at]);
    }
    return sentence.is(at, "needs.frame"_words) || is_label ||
           ((asks_outright ? describes_shape : is_shapes_word)(binding.shape, sentence[at]) &&
            role_at(at) == Role::none);
  }

  bool is_needed(size_t at) const {
    return binding.is_free(at) && !sentence.is(at, "needs.never_needed"_words);
  }

  Span trimmed(Span words) const {
    while (words.size() > 0 && (!is_needed(words.from) || is_frame(words.from))) {
      ++words.from;
    }
    while (words.size() > 0 && (!is_needed(words.to - 1) || is_frame(words.to - 1))) {
      --words.to;
    }
    return words;
  }

  bool ends_request(size_t at) const {
    return at >= binding.scope.to || sentence.is(at, ". ! ? ;") ||
           (ends_clause(sentence, at) && (sentence.is(at + 1, "needs.tellers"_words) ||
                                          sentence.is(at + 1, "grammar.subjects"_words))) ||
           sentence.phrase_at(at, "needs.conditions"_words) > 0;
  }

  /// The last clause that asks outright for a thing. Empty if none does.
  Span asking_clause() const {
    Span clause;
    for (size_t at = binding.scope.from; at < binding.scope.to; ++at) {
      const size_t firm = sentence.phrase_at(at, "needs.asking"_words);
      const size_t from = at + std::max(firm, sentence.phrase_at(at, "needs.may_ask"_words));
      size_t to = from;
      while (from > at && !ends_request(to)) {
        ++to;
      }
      size_t first = from;
      while (first < to && (is_frame(first) || !binding.is_free(first)) &&
             !sentence.is(first, "needs.open_thing"_words)) {
        ++first;
      }
      const bool is_named = std::ranges::any_of(findings.names, [&](const Name& name) {
        return name.overlaps({first, std::min(to, first + 3)}) &&
               (!name.titled.empty() || name.solid);
      });
      if (first < to && !is_frame(first) && (firm > 0 || is_named)) {
        clause = {from, to};
      }
    }
    return clause;
  }

  /// The runs of words that tell of the speaker: "my son is fussy", "…can she eat".
  std::vector<Span> tellings(Span words) const {
    std::vector<Span> found;
    for (size_t at = words.from; at < words.to; ++at) {
      const Span clause = clause_around(sentence, at);
      const bool opens = sentence.is(at, "needs.tellers"_words) &&
                         (at == clause.from || !sentence.is(at, "grammar.possessives"_words)) &&
                         !sentence.is(at - 1, "grammar.prepositions"_words);
      const bool closes = at + 1 == clause.to && sentence.is(at, "needs.teller_tails"_words);
      const auto ask = find_phrase(sentence, {at, clause.to}, "needs.may_ask"_words);
      const auto firm = find_phrase(sentence, {at, clause.to}, "needs.asking"_words);
      if ((opens && !ask && !firm) || closes) {
        found.push_back({closes ? clause.from : at, clause.to});
        at = clause.to;
      }
    }
    return found;
  }

  /// Leaves out what tells of the speaker, unless nothing else is asked.
  void drop_chatter(Span need) {
    const std::vector<Span> chatter = tellings(binding.scope);
    bool asks = false;
    for (size_t at = need.from; at < need.to; ++at) {
      asks = asks || (is_needed(at) && !any_holds(chatter, at) && !is_frame(at));
    }
    for (const Span words : chatter) {
      for (size_t at = words.from; at < words.to; ++at) {
        // What labels rows still says what would suit: "he likes fishing".
        const Role role = sentence.is_content(at) ? role_at(at) : Role::none;
        if ((asks || !binding.out.said.empty() || excludes) && role < Role::label) {
          binding.take({at, at + 1});
        }
      }
    }
  }

  /// Beside a filter or an exclusion, a further clause in which no row has a word is a remark:
  /// "money's tight", "it gives me a headache".
  void drop_remarks(Span need) {
    for (size_t at = need.from; at < need.to && (excludes || !binding.out.said.empty());) {
      const Span clause = clause_around(sentence, at);
      bool is_remark = clause.size() > 1 && clause.size() + 1 < binding.scope.size() &&
                       !find_phrase(sentence, clause, "needs.asking"_words) &&
                       !find_phrase(sentence, clause, "needs.may_ask"_words);
      bool has_grammar = false;
      for (size_t word = clause.from; word < clause.to; ++word) {
        is_remark = is_remark && binding.is_free(word) &&
                    (!sentence.is_content(word) || role_at(word) < Role::label) &&
                    !sentence.is(word, "needs.open_thing"_words);
        has_grammar = has_grammar || is_possessive(sentence, word) ||
                      sentence.is(word, "needs.telling"_words);
      }
      binding.take(is_remark && has_grammar ? clause : Span());
      at = std::max(clause.to, at + 1);
    }
  }

  /// A search by dates or a party is for any row that is free, unless a feature is asked for.
  /// And a word that no row has cannot narrow down a kind: "soft" drinks.
  void drop_unknown(Span need) {
    const auto is_said = [&](std::initializer_list<Type::Kind> kinds) {
      return std::ranges::any_of(binding.shape.input, [&](const Field& other) {
        return has(kinds, other.type.kind) && binding.out.said.contains(other.name);
      });
    };
    const bool is_scheduling = is_said({Type::Kind::date, Type::Kind::integer}) ||
                               std::ranges::any_of(binding.shape.input, [](const Field& other) {
                                 return other.type.kind == Type::Kind::daterange;
                               });
    const bool is_kind_said = std::ranges::any_of(binding.shape.input, [&](const Field& other) {
      return other.type.kind == Type::Kind::choice && !other.facet.empty() &&
             binding.out.said.contains(other.name);
    });
    const Span tagged = binding.tagged_span(field);
    for (size_t at = need.from; at < need.to; ++at) {
      if (!is_needed(at) || !sentence.is_content(at) || is_frame(at)) {
        continue;
      }
      const Span before{clause_around(sentence, at).from, at};
      const bool is_feature =
          find_phrase(sentence, {std::max(before.from + 3, at) - 3, at}, "needs.features"_words)
              .has_value();
      if (is_scheduling && !is_feature && !tagged.holds(at) && role_at(at) < Role::label) {
        binding.take({at, at + 1});
      } else if (is_kind_said && role_at(at) == Role::none &&
                 !"search.kinds"_words.has(singular(sentence[at]))) {
        binding.leave_unexplained({at, at + 1});
      }
    }
  }

  /// The free words between two gaps, as typed, without the grammar that hung on the gap.
  std::string quote_run(Span run, bool is_first) const {
    while (run.size() > 0 &&
           (sentence.is(run.to - 1, Word::Kind::mark) || is_stop_word(sentence[run.to - 1]))) {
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

  /// What the thing is for: the words outside the request that label rows and title none.
  Strings purpose_of(Span request) const {
    Strings words;
    const std::vector<Span> chatter = tellings(binding.scope);
    const bool refers = find_phrase(sentence, request, "needs.for_that"_words).has_value();
    for (size_t at = binding.scope.from; request.size() > 0 && at < binding.scope.to; ++at) {
      const Role role = binding.sources.role_of(field.searches, sentence[at]);
      if (!request.holds(at) && binding.is_free(at) && sentence.is_content(at) && !is_frame(at) &&
          (refers ? role >= Role::label : role == Role::label && any_holds(chatter, at))) {
        words.push_back(sentence.quote({at, at + 1}));
      }
    }
    return words;
  }

  std::string read() {
    const Span request = asking_clause();
    asks_outright = request.size() > 0 || sentence.size() <= 2;
    const Strings purpose = purpose_of(request);
    Span need = request.size() > 0 ? request : binding.scope;
    drop_chatter(need);
    drop_remarks(need);
    drop_unknown(need);
    need = trimmed(need);
    Strings runs;
    for (size_t from = need.from, at = from; at <= need.to; ++at) {
      if (at == need.to || !is_needed(at)) {
        runs.push_back(quote_run({from, at}, from == need.from));
        from = at + 1;
      }
    }
    if (!purpose.empty()) {
      runs.push_back("grammar.for"_words.entries()[0] + " " + join(purpose, " "));
    }
    std::erase(runs, "");
    binding.take(need);
    return join(runs, " ");
  }
};

}  // namespace

const Field* search_argument(const Shape& shape) {
  const auto field = std::ranges::find_if(
      shape.input, [](const Field& argument) { return !argument.searches.empty(); });
  return field == shape.input.end() ? nullptr : &*field;
}

Strings take_exclusions(Binding& binding, const Field& search) {
  const Sentence& sentence = binding.sentence;
  const NeedReader reader{binding, search};
  const std::string word = "search.excluding"_words.entries()[0] + " ";
  Strings exclusions;
  for (const Refusal& refusal : binding.findings.refusals) {
    Span thing{refusal.from, refusal.from};
    for (size_t at = refusal.from; at <= refusal.to && binding.scope.overlaps(refusal); ++at) {
      if (at < refusal.to && binding.is_free(at) && !reader.is_frame(at)) {
        thing.to = at + 1;
        continue;
      }
      // A word that no row has excludes none, and is more often a remark: "not happy".
      const std::string key = singular(sentence[thing.to - 1]);
      if (thing.size() > 0 &&
          (reader.role_at(thing.to - 1) > Role::none || "search.kinds"_words.has(key))) {
        exclusions.push_back(word + sentence.quote(thing));
      } else if (thing.size() > 0) {
        binding.leave_unexplained(refusal.whole);
      }
      thing = {at + 1, at + 1};
    }
    binding.take(refusal.whole);
  }
  return exclusions;
}

void bind_search(Binding& binding) {
  const Field* field = search_argument(binding.shape);
  if (!field) {
    return;
  }
  Strings parts = take_exclusions(binding, *field);
  parts.insert(parts.begin(), NeedReader{binding, *field, !parts.empty()}.read());
  std::erase(parts, "");
  if (!parts.empty()) {
    binding.set(*field, join(parts, ", "), {});
  }
}

}  // namespace decant
