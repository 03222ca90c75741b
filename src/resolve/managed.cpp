#include "resolve/managed.hpp"

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "interpret/interpreter.hpp"
#include "interpret/ranker.hpp"
#include "language/move.hpp"
#include "language/words.hpp"
#include "resolve/managed_request.hpp"
#include "resolve/spans.hpp"
#include "spec/builtin.hpp"

namespace decant {
namespace {

/// The cosine to an author's example at which the words are that example's.
constexpr float kAsItsExample = 0.9F;
/// The cosine at which they are about what it is about, though they share no word with it.
constexpr float kAsItsTopic = 0.7F;
constexpr size_t kEnoughExamples = 6;
/// A sentence that leaves more words than this unexplained is about something else.
constexpr size_t kMostLeftOver = 2;

using Families = std::map<std::pair<std::string, std::string>, std::vector<const Shape*>>;

Families open_families(const Spec& spec, const Situation& situation) {
  Families families;
  for (const Shape& shape : spec.shapes) {
    if (shape.managed && shape.allows(persona_in(situation, spec)) &&
        (!shape.for_owner || situation.viewer.role == kOwnerRole)) {
      families[{shape.area, shape.managed->entity}].push_back(&shape);
    }
  }
  return families;
}

/// "Next week's appointments" is read as "next week appointments", in which the days can be found.
std::string with_plain_days(std::string text) {
  const Sentence sentence(text);
  for (size_t at = sentence.size(); at-- > 0;) {
    if (is_possessive(sentence, at) && sentence.is(at, "manage.days_possessive"_words)) {
      const size_t mark = text.rfind(text[sentence.word(at).end - 2] == '\'' ? "'" : "’",
                                     sentence.word(at).end - 1);
      text.erase(mark, sentence.word(at).end - mark);
    }
  }
  return text;
}

/// "Add a van called Bluebell" can mean nothing else, whatever follows.
bool names_new_row(const Spec& spec, const ManagedRequest& request) {
  return request.shape->is(Managed::Verb::add) && request.has_noun &&
         request.arguments.said.contains(spec.entity(request.shape->managed->entity)->title);
}

Result<std::optional<ManagedRequest>> best_request(const Chooser& chooser, const Families& families,
                                                   const std::string& text) {
  const std::string plain = with_plain_days(text);
  const Reading reading = TRY(chooser.read(plain));
  const auto worth = [&](const ManagedRequest& request) {
    const auto& screen = chooser.situation.screen;
    const bool is_shown = !screen.empty() && screen[0].entity == request.shape->managed->entity;
    const auto words = static_cast<int>(request.taken) -
                       (2 * static_cast<int>(request.left + request.arguments.unclear.size()));
    return std::tuple(request.left == 0, request.is_complete, request.is_explicit, request.has_noun,
                      words, is_shown, request.shape->area == chooser.situation.area);
  };
  std::optional<ManagedRequest> best;
  for (const auto& [key, shapes] : families) {
    auto request = TRY(read_managed_request(reading.findings(), shapes));
    if (!request) {
      continue;
    }
    const bool is_clear = request->is_explicit || (request->is_complete && request->has_verb);
    const bool is_called = names_new_row(chooser.interpreter.spec(), *request) &&
                           Sentence(plain).says_any("manage.called"_words);
    if ((is_called || request->left <= (is_clear ? kMostLeftOver : 0)) &&
        (!best || worth(*request) > worth(*best))) {
      best = std::move(request);
    }
  }
  return best;
}

bool deals_with(const Spec& spec, const Shape& shape, const Entity& entity) {
  const auto is_near = [&](const std::string& name) {
    const Entity* other = spec.entity(name);
    return other && (other == &entity || other->link_to(entity.name) || entity.link_to(name));
  };
  const auto calls_it = [&](const Step& step) {
    return step.call.starts_with(entity.name + ".") ||
           (spec.call(step.call) && has(shape.reads, entity.name));
  };
  return std::ranges::any_of(shape.input,
                             [&](const Field& field) {
                               return is_near(field.type.entity) || is_near(field.searches);
                             }) ||
         std::ranges::any_of(shape.plan, calls_it);
}

float closeness(const Interpretation& said, const Shape& shape) {
  const auto& candidates = said.interpreter->candidates();
  const auto own = std::ranges::find(candidates, &shape, &Candidate::shape);
  return own == candidates.end() ? 0 : said.scores[own - candidates.begin()].closest;
}

/// A shape for staff may have no examples, and then the model has little to refuse it by.
bool is_worded_like(const Interpretation& said, const Shape& shape) {
  const Sentence sentence(said.text);
  bool shares_a_word = false;
  for (size_t at = 0; at < sentence.size(); ++at) {
    shares_a_word |= sentence.is_content(at) && is_shapes_word(shape, sentence[at]);
  }
  return shares_a_word || !shape.for_staff || shape.examples.size() >= kEnoughExamples ||
         closeness(said, shape) >= kAsItsTopic;
}

/// Whether the author has written a shape for staff that is named after each field that is said.
bool has_own_edits(const Spec& spec, const ManagedRequest& request) {
  const Entity& entity = *spec.entity(request.shape->managed->entity);
  return request.shape->is(Managed::Verb::edit) &&
         std::ranges::all_of(request.arguments.said, [&](const Record::Entry& said) {
           return said.first == "id" || std::ranges::any_of(spec.shapes, [&](const Shape& own) {
                    return own.classify && own.for_staff && own.effect == Effect::write &&
                           has(own.writes, entity.name) &&
                           has(words_of(name_as_words(own.name)), lower(said.first));
                  });
         });
}

/// Whether a table would be searched for the very words by which the author's shape is asked for.
bool searches_for_its_words(const ManagedRequest& request, const Shape& own) {
  const Shape& list = *request.shape;
  const Strings words = list.is(Managed::Verb::list)
                            ? words_of(request.arguments.said[list.managed->search].text())
                            : Strings();
  return own.for_staff && own.effect == Effect::read && !words.empty() &&
         std::ranges::all_of(words,
                             [&](const std::string& word) { return is_shapes_word(own, word); });
}

/// "List the vans" asks for the table, and not for some of them on a page for visitors.
bool asks_for_table(const Interpretation& said, const ManagedRequest& request, const Shape& own) {
  const Strings words = words_of(said.text);
  const auto is_said = [&](const std::string& word) { return has(words, word); };
  return request.shape->is(Managed::Verb::list) && request.has_noun && request.left == 0 &&
         !own.for_staff && Sentence(said.text).says_any("manage.tables"_words) &&
         std::ranges::none_of(words_of(own.label), is_said);
}

/// Whether what the model chose, or is torn over, stands against the request.
bool author_stands(const Chooser& chooser, const Interpretation& said, const Understanding& heard,
                   const ManagedRequest& request) {
  const Spec& spec = chooser.interpreter.spec();
  const Shape& managed = *request.shape;
  const bool is_whole = request.left == 0;
  const bool names_nothing = std::ranges::any_of(
      request.arguments.unclear, [](const Unclear& one) { return one.candidates.empty(); });
  const bool is_strong = is_whole && request.is_explicit && !names_nothing;
  const Shape* own =
      heard.outcome == Understanding::Outcome::shape || heard.doubt == Understanding::Doubt::close
          ? spec.shape(heard.best)
          : nullptr;
  if (heard.move != Move::none) {
    return !is_strong && !(is_whole && request.is_complete && request.has_verb);
  }
  if (!own || own->managed) {
    return false;
  }
  if ((names_new_row(spec, request) && own->for_staff && own->effect == Effect::write &&
       kind_of_verb(*own) == "change") ||
      asks_for_table(said, request, *own)) {
    return false;
  }
  if (searches_for_its_words(request, *own)) {
    return true;
  }
  // In the back office, "show the van" means its own page, and not the one for visitors.
  const Shape* area = spec.shape(chooser.situation.area);
  const bool is_at_work = area && (area->for_staff || area->name == managed.area) &&
                          own->area != managed.area && !own->for_staff;
  // A report is named after what it counts, and "the lessons" are not its figures.
  if (own->layout == Layout::chart && is_whole && request.has_noun &&
      managed.effect == Effect::read && own->area == managed.area) {
    return false;
  }
  if (is_at_work && is_strong && request.has_noun && own->effect == Effect::read && !own->is_area) {
    return false;
  }
  if (heard.outcome == Understanding::Outcome::shape && closeness(said, *own) >= kAsItsExample) {
    return !own->is_area || !is_strong;
  }
  if (own->for_staff && own->effect == Effect::write &&
      (request.arguments.said.size() > 1 || !request.has_noun) && has_own_edits(spec, request)) {
    return true;
  }
  // The row is named, and the author's shape has no use for its name: "delete Ziggy".
  const bool is_other_verb =
      managed.is(Managed::Verb::remove) && kind_of_verb(*own) != kind_of_verb(managed);
  if (is_whole && (!is_worded_like(said, *own) ||
                   (request.is_complete && is_other_verb && heard.arguments.said.empty()))) {
    return false;
  }
  if (own->is_area && names_nothing) {
    return true;
  }
  if (own->is_area || !deals_with(spec, *own, *spec.entity(managed.managed->entity))) {
    return !is_whole && !request.is_explicit;
  }
  const Arguments& theirs = heard.arguments;
  const bool explains = heard.outcome == Understanding::Outcome::shape &&
                        theirs.unexplained.empty() &&
                        theirs.unclear.size() <= request.arguments.unclear.size() &&
                        theirs.said.size() >= request.arguments.said.size();
  if (own->effect != managed.effect) {
    return !is_strong &&
           !(is_whole && !explains &&
             (managed.effect == Effect::write || (request.is_complete && theirs.said.empty())));
  }
  if (managed.effect == Effect::read) {
    const Strings nouns = words_of(spec.entity(managed.managed->entity)->noun);
    const bool is_elsewhere =
        is_strong && request.has_noun && theirs.said.empty() && !is_shapes_word(*own, nouns.back());
    return !is_whole || (explains && !is_at_work && !is_elsewhere);
  }
  const std::string kind = kind_of_verb(*own);
  const bool agrees =
      managed.is(Managed::Verb::edit) ? kind != "create" : kind == kind_of_verb(managed);
  return !is_strong || (own->for_staff && explains && agrees);
}

void settle_on(std::vector<ShapeRequest> requests, Understanding& heard) {
  heard = {.outcome = Understanding::Outcome::shape,
           .best = requests[0].shape,
           .confidence = 1,
           .arguments = requests[0].arguments,
           .requests = std::move(requests),
           .is_settled = true};
}

}  // namespace

Result<Arguments> managed_arguments(const Reading& reading, const Shape& shape) {
  const auto request = TRY(read_managed_request(reading.findings(), {&shape}));
  return request && request->left == 0 ? request->arguments : Arguments();
}

Result<> prefer_managed(const Chooser& chooser, const Interpretation& said, Understanding& heard) {
  const Families families = open_families(chooser.interpreter.spec(), chooser.situation);
  const bool forbids =
      said.negation && (said.negation->order || said.negation->unwanted || said.negation->past);
  if (families.empty() || (heard.arguments.refines && heard.confidence == 1) ||
      read_move(said.text) != Move::none) {
    return {};
  }
  std::vector<ShapeRequest> several;
  for (const Interpretation& clause : said.clauses) {
    if (forbids) {
      break;
    }
    const auto request = TRY(best_request(chooser, families, clause.text));
    // Each must name its own row, or the clause only goes on with the one before.
    if (request && request->left == 0 && request->is_explicit &&
        (several.empty() || request->shape->name != several.back().shape ||
         request->arguments.said["id"] != several.back().arguments.said["id"]) &&
        !author_stands(chooser, clause, TRY(chooser.understand(clause)), *request) &&
        (request->shape->input[0].name != "id" || request->arguments.said.contains("id"))) {
      several.push_back({request->shape->name, request->arguments, clause.begin,
                         clause.begin + clause.text.size()});
    }
  }
  if (several.size() > 1 && several.size() == said.clauses.size()) {
    settle_on(std::move(several), heard);
    return {};
  }
  const auto request = TRY(best_request(chooser, families, said.text));
  const Shape* begun = chooser.interpreter.spec().shape(chooser.situation.draft_shape);
  const bool amends_another = request && begun && !begun->managed && !request->is_complete;
  // "No shows in November" forbids nothing.
  if (forbids && !(request && request->left == 0 && request->shape->is(Managed::Verb::list) &&
                   request->arguments.said.size() > 1)) {
    return {};
  }
  // A lesson has made the model choose a managed shape, whose arguments only this file can read.
  if (const Shape* taught = chooser.interpreter.spec().shape(heard.best);
      taught && taught->managed && heard.requests.size() == 1) {
    heard.requests[0].arguments = heard.arguments =
        TRY(managed_arguments(TRY(chooser.read(said.text)), *taught));
  }
  if (request && !amends_another && (heard.requests.size() < 2 || request->left == 0) &&
      !author_stands(chooser, said, heard, *request)) {
    settle_on({{request->shape->name, request->arguments, 0, said.text.size()}}, heard);
    heard.is_settled = request->left == 0 || request->shape->effect == Effect::write;
    heard.stands_alone = request->left == 0 && request->is_explicit && request->is_complete;
  } else if (const Shape* own = chooser.interpreter.spec().shape(heard.best);
             own && heard.requests.size() == 1 && !is_worded_like(said, *own)) {
    heard = {.doubt = Understanding::Doubt::unknown, .best = heard.best};
  }
  return {};
}

}  // namespace decant
