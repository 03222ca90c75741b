#include "resolve/resolve.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "language/assent.hpp"
#include "language/sentence.hpp"
#include "language/words_literal.hpp"
#include "resolve/choice.hpp"
#include "resolve/core_clause.hpp"
#include "resolve/cues.hpp"
#include "resolve/keeping.hpp"
#include "resolve/managed.hpp"

namespace decant {

namespace {

/// A boundary less certain than this holds only before a request for another shape.
constexpr float kClearBoundary = 0.9F;
/// A clause this likely to be a question of fact is no part of the request before it.
constexpr float kAsksApart = 0.7F;

/// Only rows and values, which go with the verb before them: "and two candles".
Result<bool> is_fragment(const Chooser& chooser, const Interpretation& clause) {
  const Reading reading = TRY(chooser.read(clause.text));
  return !reading.mentions().empty() && !sounds_like_request(clause.text) &&
         count_own_words(Sentence(clause.text), reading.mentions()) == 0;
}

/// "Leave my pass alone" and "keep the table" ask for nothing to be done.
bool only_keeps(const Sentence& clause) {
  const size_t verb = skip_preamble(clause);
  const bool keeps = clause.is(verb, "refusals.keep"_words) &&
                     clause.is(verb + 1, "grammar.definite"_words) &&
                     !clause.says_any("grammar.prepositions"_words);
  const size_t end = clause.size() - (clause.is(clause.size() - 1, ". !") ? 1 : 0);
  return keeps || clause.phrase_before(end, "refusals.untouched"_words) > 0;
}

/// "But leave the black one as it is" narrows the request before it.
Result<bool> spares_variant(const Chooser& chooser, const Interpretation& clause) {
  if (!only_keeps(Sentence(clause.text))) {
    return false;
  }
  const Reading reading = TRY(chooser.read(clause.text));
  const auto count = [&](Mention::Kind kind) {
    return std::ranges::count(reading.mentions(), kind, &Mention::kind);
  };
  return count(Mention::Kind::facet) > 0 &&
         count(Mention::Kind::row) + count(Mention::Kind::catalogue) == 0;
}

/// "Go ahead" and "go on then", before what is to be done.
bool only_leads(const Sentence& clause) {
  size_t at = 0;
  while (clause.is(at, "requests.leading"_words) ||
         (at < clause.size() && clause.is(at, Word::Kind::mark))) {
    ++at;
  }
  return at == clause.size();
}

/// "I am finishing a novel" asks for nothing, and names no row that there is.
bool only_tells(const Interpretation& clause, const Understanding& heard) {
  const auto is_unknown = [](const Unclear& one) { return one.candidates.empty(); };
  return !sounds_like_request(clause.text) && Sentence(clause.text).is(0, "needs.tellers"_words) &&
         std::ranges::any_of(heard.arguments.unclear, is_unknown);
}

/// The same shape again, with no argument said twice, is one request said in two breaths.
bool only_adds_to(const ShapeRequest& first, const ShapeRequest& next) {
  const Record& said = first.arguments.said;
  return first.shape == next.shape &&
         std::ranges::all_of(next.arguments.said, [&](const auto& member) {
           const auto& [name, value] = member;
           return !said.contains(name) || said[name] == value;
         });
}

/// "Cancel it and book Friday instead" is one change, which a cancelled row could not take.
bool replaces(const Spec& spec, const ShapeRequest& first, const ShapeRequest& next) {
  const auto subject_if = [&](const ShapeRequest& request, std::string_view kind) {
    const Shape& shape = *spec.shape(request.shape);
    const bool is_one =
        kind_of_verb(shape) == kind && !shape.input.empty() && !shape.input[0].type.entity.empty();
    return is_one ? request.arguments.said[shape.input[0].name] : Value();
  };
  const Value cancelled = subject_if(first, "cancel");
  return !cancelled.is_null() && cancelled == subject_if(next, "change");
}

/// The requests of a message, gathered clause by clause.
class Clauses {
 public:
  Clauses(const Chooser& chooser, const Interpretation& whole) : chooser_(chooser), whole_(whole) {}

  Result<> add(const Interpretation& clause) {
    const Spec& spec = chooser_.interpreter.spec();
    const size_t end = clause.begin + clause.text.size();
    if (only_leads(Sentence(clause.text))) {
      return {};
    }
    const bool follows_request = std::exchange(in_request_, false);
    if (follows_request) {
      const bool fragment = TRY(is_fragment(chooser_, clause));
      if (fragment || TRY(spares_variant(chooser_, clause))) {
        return extend_last(end);
      }
    }
    const Situation situation =
        found_.requests.empty() ? chooser_.situation
                                : situation_after(found_.requests.back(), spec, chooser_.situation);
    const Chooser own{chooser_.interpreter, situation, chooser_.catalogue, chooser_.connection};
    Understanding heard = TRY(own.understand(clause));
    if (follows_request && TRY(completes_last(clause, heard))) {
      return extend_last(end);
    }
    if (heard.move != Move::none || heard.doubt == Understanding::Doubt::negated ||
        only_keeps(Sentence(clause.text)) || only_tells(clause, heard)) {
      return {};
    }
    const bool asks_fact = clause.acts.fact >= kAsksApart && sounds_like_request(clause.text) &&
                           heard.requests.empty();
    if (follows_request && !asks_fact && clause.certainty < kClearBoundary &&
        (heard.requests.empty() || heard.requests.front().shape == found_.requests.back().shape)) {
      return extend_last(end);
    }
    if (heard.requests.empty()) {
      unanswered_.push_back(clause.text);
      return {};
    }
    ShapeRequest request = heard.requests.front();
    if (follows_request && only_adds_to(found_.requests.back(), request)) {
      return extend_last(end);
    }
    if (const auto change = follows_request ? TRY(as_change(own, clause, request)) : std::nullopt) {
      request = *change;
      heard.best = request.shape;
    }
    if (follows_request && replaces(spec, found_.requests.back(), request)) {
      found_.requests.pop_back();
    }
    request.begin = clause.begin;
    request.end = end;
    if (found_.requests.empty()) {
      found_ = std::move(heard);
      found_.requests.clear();
    }
    const auto repeats = [&](const ShapeRequest& earlier) {
      return earlier.shape == request.shape && earlier.arguments.said == request.arguments.said;
    };
    if (std::ranges::none_of(found_.requests, repeats)) {
      found_.requests.push_back(std::move(request));
      last_ = &clause;
      in_request_ = true;
    }
    return {};
  }

  /// Nothing unless the message is better read in pieces than whole.
  std::optional<Understanding> finish(const Understanding& whole) && {
    if (found_.requests.empty()) {
      return std::nullopt;
    }
    const bool leaves_request = std::ranges::any_of(unanswered_, sounds_like_request);
    if (found_.requests.size() == 1 && !leaves_request && !whole.requests.empty() &&
        whole.requests.front().shape == found_.requests.front().shape) {
      return std::nullopt;
    }
    found_.arguments = found_.requests.front().arguments;
    found_.unanswered = std::move(unanswered_);
    return std::move(found_);
  }

 private:
  /// After cancelling, "book the attic instead" asks for what a change to that row would do.
  Result<std::optional<ShapeRequest>> as_change(const Chooser& own, const Interpretation& clause,
                                                const ShapeRequest& request) const {
    const Spec& spec = chooser_.interpreter.spec();
    if (kind_of_verb(*spec.shape(request.shape)) != "create" ||
        !Sentence(clause.text).says_any("requests.replacing"_words)) {
      return std::nullopt;
    }
    for (const Shape& shape : spec.shapes) {
      if (shape.classify && kind_of_verb(shape) == "change" &&
          shape.area == spec.shape(request.shape)->area) {
        ShapeRequest change{shape.name, TRY(TRY(own.read(clause.text)).arguments_for(shape))};
        if (change.arguments.said.size() > 1 && change.arguments.unexplained.empty() &&
            replaces(spec, found_.requests.back(), change)) {
          return change;
        }
      }
    }
    return std::nullopt;
  }

  /// Whether a clause that is no request gives the last write an answer that it lacks.
  Result<bool> completes_last(const Interpretation& clause, const Understanding& heard) const {
    const Spec& spec = chooser_.interpreter.spec();
    const ShapeRequest& last = found_.requests.back();
    const bool writes = Sentence(clause.text).size() > 1 && !heard.requests.empty() &&
                        spec.shape(heard.requests.front().shape)->effect == Effect::write;
    if (spec.shape(last.shape)->effect != Effect::write) {
      return false;
    }
    const Record said = TRY(last_read_to(clause.begin + clause.text.size())).said;
    const auto sets_switch = [&](const Record::Entry& entry) {
      return entry.second.is<bool>() && !last.arguments.said.contains(entry.first);
    };
    return std::ranges::any_of(said, sets_switch) ||
           (!writes && !sounds_like_request(clause.text) &&
            said.size() > last.arguments.said.size());
  }

  Result<Arguments> last_read_to(size_t end) const {
    const ShapeRequest& request = found_.requests.back();
    const Shape& shape = *chooser_.interpreter.spec().shape(request.shape);
    const Reading reading =
        TRY(chooser_.read(whole_.text.substr(request.begin, end - request.begin)));
    return reading.arguments_for(shape, chooser_.interpreter.tag(shape, last_->encoding));
  }

  Result<> extend_last(size_t end) {
    found_.requests.back().arguments = TRY(last_read_to(end));
    found_.requests.back().end = end;
    in_request_ = true;
    return {};
  }

  const Chooser& chooser_;
  const Interpretation& whole_;
  Understanding found_;  ///< Of the first request, with all of them.
  Strings unanswered_;
  const Interpretation* last_ = nullptr;  ///< The clause that began the last request.
  bool in_request_ = false;               ///< Whether the last clause was part of it.
};

}  // namespace

Result<Understanding> resolve(const Interpretation& interpretation, const Situation& situation,
                              Catalogue& catalogue, Connection& connection) {
  const Chooser chooser{*interpretation.interpreter, situation, catalogue, connection};
  if (const auto taught = TRY(chooser.as_taught(interpretation))) {
    return *taught;
  }
  Understanding whole = TRY(chooser.understand(interpretation));
  if (read_move(interpretation.text) != Move::none ||
      (whole.arguments.refines && whole.confidence == 1)) {
    return whole;
  }
  // In "the blue mug, add it to my list" the first words are what the rest acts on.
  const auto& parts = interpretation.clauses;
  const bool leads_with_row = parts.size() == 2 && parts[1].acts.write > parts[1].acts.read &&
                              TRY(is_fragment(chooser, parts[0])) &&
                              TRY(chooser.read(parts[1].text)).mentions().empty();
  Clauses clauses(chooser, interpretation);
  for (const Interpretation& clause : interpretation.clauses) {
    TRY(leads_with_row ? Result<>() : clauses.add(clause));
  }
  Understanding heard = std::move(clauses).finish(whole).value_or(whole);
  TRY(add_writes_named(chooser, interpretation, heard));
  heard = TRY(spare_kept_row(chooser, interpretation.text, std::move(heard)));
  TRY(prefer_managed(chooser, interpretation, heard));
  return heard;
}

Result<FormAnswer> resolve_answer(const OpenForm& form, const Interpretation& interpretation,
                                  const Situation& situation, Catalogue& catalogue,
                                  Connection& connection) {
  const Chooser chooser{*interpretation.interpreter, situation, catalogue, connection};
  const Reading reading = TRY(chooser.read(interpretation.text));
  FormAnswer whole = TRY(reading.answer(form));
  const Field* awaited = named(form.shape.input, form.awaited);
  if ((whole.how == FormAnswer::How::certain && whole.arguments.unexplained.empty()) ||
      (awaited && awaited->type.kind == Type::Kind::text)) {
    return whole;
  }
  const auto part = TRY(answer_in_one_clause(chooser, interpretation.text, form));
  // "Ann Lee, Friday" gives a name as well as a day.
  const bool loses_answer = part && whole.how >= FormAnswer::How::possible &&
                            whole.arguments.said.contains(form.awaited) &&
                            !part->arguments.said.contains(form.awaited) &&
                            !Sentence(interpretation.text).says_any("answers.correcting"_words) &&
                            !Sentence(interpretation.text).says_any("answers.objecting"_words);
  return part && !loses_answer ? *part : whole;
}

Situation situation_after(const ShapeRequest& request, const Spec& spec, Situation situation) {
  situation.last_shape.clear();
  for (const Field& field : spec.shape(request.shape)->input) {
    const Value& id = request.arguments.said[field.name];
    if (!field.type.entity.empty() && field.type.required() && id.is<std::string>()) {
      std::erase_if(situation.screen, [](const Listed& listed) { return listed.ids.size() == 1; });
      situation.screen.insert(situation.screen.begin(), {"", field.type.entity, {id.text()}});
      break;
    }
  }
  return situation;
}

}  // namespace decant
