#include "resolve/refusals.hpp"

#include "language/dates.hpp"
#include "resolve/findings.hpp"

namespace decant {

namespace {

constexpr size_t kMostLinks = 4;

bool starts_date(const Findings& findings, size_t at) {
  const Sources& sources = findings.sources;
  return std::ranges::count(find_dates(findings.sentence, {sources.locale(), sources.today()}), at,
                            &When::from) > 0;
}

/// "No green", where the form has yellow.
bool starts_other_choice(const Findings& findings, size_t at) {
  const Record& given = findings.sources.situation.draft_args;
  return std::ranges::any_of(findings.facets, [&](const FacetWord& facet) {
    return facet.from == at && std::ranges::any_of(given, [&](const Record::Entry& entry) {
             return facet.field == entry.first && entry.second.is<std::string>() &&
                    !has(facet.values, entry.second.text());
           });
  });
}

/// The refusal that the cue at `at` opens, with no words refused yet.
std::optional<Refusal> cue_at(const Findings& findings, size_t at) {
  const Sentence& sentence = findings.sentence;
  const auto cue = [&](size_t length, Refusal::Kind kind) {
    return Refusal{{at + length, at + length}, kind, {at, at + length}};
  };
  if (const size_t length = sentence.phrase_at(at, "refusals.before"_words)) {
    const std::string& kind = "refusals.before"_words.value(sentence.phrase(at, length));
    const bool corrects =
        length == 1 && sentence.is(at, "choices.no"_words) &&
        (sentence.is(at + 1, "refusals.after_no"_words) ||
         sentence.is(at - 1, "refusals.before_no"_words) || any_holds(findings.amounts, at + 1) ||
         sentence.is(at + 1, Word::Kind::digits) ||
         (!findings.sources.situation.draft_shape.empty() &&
          (starts_date(findings, at + 1) || starts_other_choice(findings, at + 1))));
    // "Free from Friday" refuses nothing.
    const bool is_vacant =
        length > 1 && sentence.is(at, "refusals.free"_words) &&
        (starts_date(findings, at + length) || any_holds(findings.amounts, at + length));
    if (corrects || is_vacant) {
      return std::nullopt;
    }
    return cue(length, kind == "plain"       ? Refusal::Kind::plain
                       : kind == "exception" ? Refusal::Kind::exception
                                             : Refusal::Kind::statement);
  }
  const Span before{clause_around(sentence, at - (at > 0 ? 1 : 0)).from, at};
  const bool excepts = sentence.is(at, "refusals.but"_words) &&
                       !sentence.is(at + 1, "grammar.prepositions"_words) &&
                       sentence.phrase_at(at + 1, "refusals.before"_words) == 0 &&
                       find_phrase(sentence, before, "refusals.totals"_words);
  const bool keeps = sentence.is(at, "refusals.keep"_words) &&
                     find_phrase(sentence, {0, sentence.size()}, "refusals.rest"_words) &&
                     sentence.phrase_at(at + 1, "refusals.rest"_words) == 0;
  // "Leave the blue as it is", after something that is done to all of them.
  const Span clause = clause_around(sentence, at);
  const bool spares =
      sentence.is(at, "refusals.leave"_words) &&
      ((sentence.is(at + 1, "grammar.definite"_words) && any_holds(findings.facets, at + 2)) ||
       sentence.is(at + 1, Word::Kind::digits)) &&
      find_phrase(sentence, {at + 2, clause.to}, "refusals.left_out"_words);
  return excepts || keeps || spares ? std::optional(cue(1, Refusal::Kind::exception))
                                    : std::nullopt;
}

/// "We had the loft last time, so anything but that."
const Name* name_pointed_back_to(const Findings& findings, const Refusal& cue) {
  const Sentence& sentence = findings.sentence;
  const auto is_earlier = [&](const Name& name) {
    return name.solid && name.titled.size() == 1 && name.to <= cue.whole.from;
  };
  const size_t end = cue.from + (sentence.is(cue.from + 1, "grammar.one"_words) ? 2 : 1);
  return sentence.is(cue.from, "questions.relative"_words) && ends_clause(sentence, end) &&
                 std::ranges::count_if(findings.names, is_earlier) == 1
             ? &*std::ranges::find_if(findings.names, is_earlier)
             : nullptr;
}

/// The noun phrase from `at`. One that opens with a facet and has no "the" is only that facet:
/// "non-wool sweaters" are still sweaters.
Span refused_phrase(const Findings& findings, size_t at) {
  const Sentence& sentence = findings.sentence;
  bool definite = false;
  const size_t start = at;
  for (; at - start < kMostLinks && sentence.is(at, "refusals.links"_words) &&
         !any_holds(findings.pointers, at);
       ++at) {
    definite |= sentence.is(at, "grammar.definite"_words);
  }
  const bool facets_only = !definite && any_holds(findings.facets, at, &FacetWord::whole);
  const auto belongs = [&](size_t word) {
    const bool is_value = sentence.is(word, Word::Kind::digits) ||
                          sentence.is(word, Word::Kind::currency) ||
                          sentence.is(word, Word::Kind::email) || any_holds(findings.names, word) ||
                          any_holds(findings.pointers, word);
    return any_holds(findings.facets, word, &FacetWord::whole) ||
           (!facets_only && (sentence.is_content(word) || is_value));
  };
  Span phrase{at, at};
  while (!ends_clause(sentence, phrase.to) && belongs(phrase.to)) {
    ++phrase.to;
  }
  // "The one with bunks".
  const size_t link = phrase.to + (sentence.is(phrase.to, "grammar.one"_words) ? 1 : 0);
  if (sentence.is(link - 1, "grammar.one"_words) &&
      sentence.is(link, "refusals.describing"_words)) {
    phrase.to = std::max(phrase.to, refused_phrase(findings, link + 1).to);
  }
  return phrase;
}

/// Takes in the rest of a list: "not red, green or blue", but not "not large, small is better".
void extend_over_list(const Findings& findings, Refusal& refusal) {
  const Sentence& sentence = findings.sentence;
  for (size_t end = refusal.to;;) {
    const bool is_and = sentence.is(end, "grammar.and"_words);
    const bool is_or = sentence.is(end, "grammar.or"_words);
    const Span next = refused_phrase(findings, end + 1);
    const auto is_code = [&](size_t at) {
      return sentence.is(at, Word::Kind::digits) && sentence[at].size() > 3;
    };
    const bool lists_codes = is_code(end - 1) && is_code(next.to - 1);
    if ((!is_and && !is_or && sentence[end] != ",") || next.size() == 0 ||
        (any_overlaps(findings.amounts, next, &Amount::whole) && !lists_codes) ||
        cue_at(findings, end + 1)) {
      return;
    }
    const bool closes =
        ends_clause(sentence, next.to) &&
        (next.from == end + 1 || (sentence.is(next.from - 1, "grammar.definite"_words) &&
                                  find_phrase(sentence, refusal, "grammar.definite"_words)));
    if (is_or || (is_and && (closes || refusal.kind == Refusal::Kind::exception))) {
      refusal.to = refusal.whole.to = next.to;
    }
    end = next.to;
  }
}

}  // namespace

std::vector<Refusal> find_refusals(const Findings& findings) {
  const Sentence& sentence = findings.sentence;
  std::vector<Refusal> refusals;
  for (size_t at = 0; at < sentence.size(); ++at) {
    const size_t harmless = sentence.phrase_at(at, "refusals.harmless"_words);
    const auto in_name = [&](const Name& name) { return name.size() > 1 && name.holds(at); };
    if (harmless > 0 || any_holds(findings.amounts, at, &Amount::whole) ||
        std::ranges::any_of(findings.names, in_name)) {
      at += std::max<size_t>(harmless, 1) - 1;
    } else if (const size_t length = sentence.phrase_at(at, "refusals.after"_words)) {
      const size_t from = clause_around(sentence, at).from;
      refusals.push_back({{from, at}, Refusal::Kind::statement, {from, at + length}});
      at += length - 1;
    } else if (auto refusal = cue_at(findings, at)) {
      if (const Name* earlier = name_pointed_back_to(findings, *refusal)) {
        refusals.push_back(
            {*earlier, Refusal::Kind::exception, {earlier->from, refusal->from + 1}});
        continue;
      }
      const Span phrase = refused_phrase(findings, refusal->from);
      if (phrase.size() > 0) {
        refusal->to = refusal->whole.to = phrase.to;
        extend_over_list(findings, *refusal);
        at = refusals.emplace_back(*refusal).to - 1;
      }
    }
  }
  return refusals;
}

bool has_retraction(const Sentence& sentence, Span words) {
  for (size_t at = words.from; at < words.to; ++at) {
    // "Instead of" refuses what follows it.
    const size_t length = sentence.phrase_at(at, "refusals.retractions"_words);
    if (length > sentence.phrase_at(at, "refusals.before"_words)) {
      return true;
    }
  }
  return false;
}

bool is_retracted(const Sentence& sentence, Span words) {
  return has_retraction(sentence, {words.to, sentence.size()});
}

}  // namespace decant
