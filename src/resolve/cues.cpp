#include "resolve/cues.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "interpret/fit.hpp"
#include "interpret/interpreter.hpp"
#include "language/assent.hpp"
#include "language/words.hpp"
#include "language/words_literal.hpp"
#include "resolve/binding.hpp"
#include "resolve/changes.hpp"
#include "resolve/refusals.hpp"
#include "resolve/spans.hpp"
#include "resolve/topic.hpp"
#include "resolve/verdict.hpp"

namespace decant {
namespace {

/// Each costs a reading of its arguments.
constexpr size_t kMostCued = 3;
/// With no row to go by, a verb picks only a shape that is this likely.
constexpr float kLikelyEnough = 0.1F;

/// Past this belief that it asks for a fact, a verb orders nothing: "can I take it abroad?".
constexpr float kSurelyAFact = 0.7F;
constexpr float kBeyondCues = 0.95F;
constexpr float kSurelyItself = 0.9F;
constexpr float kMoreThanHalf = 0.55F;

struct Command : Span {
  std::string kind;  ///< As `kind_of_verb` gives it.
};

/// The last verb that only words such as "please" and "I'd like to" lead to in its clause.
std::optional<Command> command_in(const Sentence& sentence) {
  std::optional<Command> found;
  bool leads = true;
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (const size_t length = leads ? sentence.phrase_at(at, "requests.commands"_words) : 0) {
      found = {{at, at + length}, "requests.commands"_words.value(sentence.phrase(at, length))};
    }
    leads = ends_clause(sentence, at) || (leads && sentence.is(at, "requests.leading"_words));
  }
  return found;
}

std::string first_word_of(const Shape& shape) {
  return split(name_as_words(shape.name), ' ').front();
}

bool ends_row(const Shape& shape) {
  return kind_of_verb(shape) == "cancel" || "requests.releasing"_words.has(first_word_of(shape));
}

struct Cues {
  const Interpretation& said;
  const Reading& reading;
  const Situation& situation;
  std::vector<Ranked> open;  ///< Every shape that the persona may use, the likeliest first.
  const Shape* chosen = nullptr;
  const Spec& spec = said.interpreter->spec();
  Sentence sentence{said.text};

  bool mentions(Mention::Kind kind) const {
    return std::ranges::count(reading.mentions(), kind, &Mention::kind) > 0;
  }
  bool says(const WordList& list) const {
    return find_phrase(sentence, {0, sentence.size()}, list).has_value();
  }
  bool is_about_own_row(const Shape& shape) const { return !own_rows_needed(spec, shape).empty(); }

  /// A hold is made only when it is asked for by name.
  bool creates(const Shape& shape) const {
    const std::string verb = first_word_of(shape);
    return shape.effect == Effect::write && kind_of_verb(shape) == "create" &&
           (!"requests.tentative"_words.has(verb) || says("requests.tentative"_words));
  }

  /// To staff, "add ten more" is likelier their own work than a purchase.
  bool may_be_staffs_write() const {
    return std::ranges::any_of(open, [&](const Ranked& ranked) {
      return ranked.probability >= kLikelyEnough && ranked.shape()->effect == Effect::write &&
             is_for_staff(*ranked.shape());
    });
  }

  bool takes_thing(const Shape& shape) const {
    return !shape.input.empty() && !shape.input[0].type.entity.empty() && !is_about_own_row(shape);
  }

  template <class Wanted, class Fits>
  Result<const Shape*> likeliest(Wanted is_wanted, Fits fits) const {
    size_t tried = 0;
    for (const Ranked& ranked : open) {
      if (is_wanted(*ranked.shape()) && ++tried <= kMostCued &&
          fits(TRY(reading.account_for(*ranked.shape())), ranked)) {
        return ranked.shape();
      }
    }
    return nullptr;
  }

  Result<const Shape*> staffs_write() const {
    return likeliest(
        [&](const Shape& shape) { return shape.effect == Effect::write && is_for_staff(shape); },
        [](const Reading::Account& account, const Ranked& ranked) {
          return account.is_whole() && account.words > 0 && ranked.probability >= kLikelyEnough;
        });
  }

  /// "That sounds cosy, book it."
  Result<const Shape*> ordered_to_create(const Command& command) const {
    if (may_be_staffs_write()) {
      return staffs_write();
    }
    const bool is_indefinite = sentence.is(command.to, "requests.indefinite"_words);
    const Reading::Account own = chosen ? TRY(reading.account_for(*chosen)) : Reading::Account();
    if (find_phrase(sentence, command, "requests.tentative"_words)) {
      return likeliest(
          [&](const Shape& shape) {
            return creates(shape) && "requests.tentative"_words.has(first_word_of(shape)) &&
                   (!chosen || creates(*chosen) || chosen->effect == Effect::read);
          },
          [](const Reading::Account& account, const Ranked& /*ranked*/) {
            return account.is_whole();
          });
    }
    if (chosen && chosen->effect == Effect::write) {
      const bool wants_another =
          kind_of_verb(*chosen) == "change" && sentence.is(command.to, "rows.another"_words);
      const bool is_idle = takes_thing(*chosen) && chosen->allows(spec.newcomer());
      if (creates(*chosen) || !(is_idle || wants_another ||
                                (own.cannot_have_row && kind_of_verb(*chosen) == "change"))) {
        return nullptr;
      }
    } else if (chosen && ((search_argument(*chosen) && is_indefinite && own.values_left == 0) ||
                          !chosen->allows(spec.newcomer()))) {
      return nullptr;
    }
    const auto is_wanted = [&](const Shape& shape) {
      return creates(shape) && !is_about_own_row(shape) && shape.allows(spec.newcomer());
    };
    const Shape* whole =
        TRY(likeliest(is_wanted, [&](const Reading::Account& account, const Ranked& ranked) {
          return account.is_whole() && account.words > 0 && takes_thing(*ranked.shape()) &&
                 !account.excepts_row && !account.refuses_pointer;
        }));
    if (whole || (chosen && own.values_left == 0)) {
      return whole;
    }
    return likeliest(is_wanted, [](const Reading::Account& account, const Ranked& ranked) {
      return ranked.probability >= kLikelyEnough && account.values_left == 0;
    });
  }

  /// "Scratch the soup" adds none.
  Result<const Shape*> ordered_to_cancel() const {
    const bool lacks_row = chosen && kind_of_verb(*chosen) == "cancel" &&
                           TRY(reading.account_for(*chosen)).cannot_have_row;
    if (chosen && !lacks_row &&
        (chosen->effect == Effect::read
             ? !search_argument(*chosen)
             : !has(Strings{"create", "change"}, kind_of_verb(*chosen)))) {
      return nullptr;
    }
    if (chosen && chosen->effect == Effect::write && TRY(reading.account_for(*chosen)).values > 0) {
      return nullptr;
    }
    return likeliest([&](const Shape& shape) { return ends_row(shape) && is_about_own_row(shape); },
                     [](const Reading::Account& account, const Ranked& ranked) {
                       return account.is_whole() &&
                              (account.words > 0 || ranked.probability >= kLikelyEnough);
                     });
  }

  /// "And fries", "that too" and "the garden room, then" say nothing but a write's arguments.
  Result<const Shape*> said_without_verb() const {
    const bool adds =
        sentence.phrase_at(0, "requests.continuing"_words) > 0 || says("requests.adding"_words);
    const bool repeats = sentence.is(skip_preamble(sentence), "requests.repeating"_words);
    // After a search by dates, "the attic, please" is as plain.
    const Shape* search = spec.shape(situation.last_shape);
    const bool follows_dates = search && search_argument(*search) &&
                               std::ranges::any_of(search->input, [&](const Field& field) {
                                 return field.type.kind == Type::Kind::daterange &&
                                        situation.last_args.contains(field.name);
                               });
    const bool settles =
        (says("requests.settling"_words) ||
         (follows_dates && sentence.is(sentence.size() - 1, "requests.pleading"_words))) &&
        !situation.screen.empty() && !sentence.is(0, "requests.settling"_words) &&
        !says("needs.narrowing"_words) &&
        (mentions(Mention::Kind::row) || mentions(Mention::Kind::catalogue));
    const auto is_bare = [&](const Reading::Account& account, const Ranked& /*ranked*/) {
      return account.is_whole() && account.words > 0 && account.own_words <= (repeats ? 1 : 0) &&
             !account.excepts_row && !account.refuses_pointer;
    };
    if (sounds_like_request(said.text) || says("requests.wanting"_words) || said.negation ||
        !situation.draft_shape.empty()) {
      return nullptr;
    }
    // Staff work through a list, and may give no more than a row and a number.
    const Shape* written = spec.shape(situation.last_write);
    const bool works_on = written && is_for_staff(*written) &&
                          open.front().probability < kBeyondCues &&
                          mentions(Mention::Kind::number) && !says("requests.we"_words);
    if (const Shape* last = (adds && !says("requests.we"_words)) || repeats || works_on
                                ? TRY(likeliest(
                                      [&](const Shape& shape) {
                                        return shape.name == situation.last_write &&
                                               !shape.input.empty();
                                      },
                                      is_bare))
                                : nullptr) {
      // "And it is paid" is another write on the same row.
      const bool has_own_verb = chosen && chosen->effect == Effect::write &&
                                sentence.says_any(split(name_as_words(chosen->name), ' ').back());
      return has_own_verb ? nullptr : last;
    }
    if ((chosen && chosen->effect == Effect::write) || may_be_staffs_write() ||
        !(settles || (adds && mentions(Mention::Kind::on_screen)))) {
      return nullptr;
    }
    return likeliest(
        [&](const Shape& shape) {
          return creates(shape) && takes_thing(shape) && shape.allows(spec.newcomer());
        },
        is_bare);
  }

  bool is_for_staff(const Shape& shape) const { return !shape.allows(spec.newcomer()); }

  /// The staff's write that the words name, and no other shares: "shipped", "price".
  Result<const Shape*> named_for_staff() const {
    const auto last_word = [](const Shape& shape) {
      return stem(split(name_as_words(shape.name), ' ').back());
    };
    const auto is_said = [&](const Shape& shape) {
      const bool is_shared =
          std::ranges::count(open, last_word(shape), [&](const Ranked& other) {
            return other.shape()->effect == Effect::write ? last_word(*other.shape()) : "";
          }) > 1;
      for (size_t at = 0; at < sentence.size(); ++at) {
        const bool is_denied = find_phrase(sentence, {clause_around(sentence, at).from, at},
                                           "choices.negations"_words) ||
                               is_retracted(sentence, {at, at + 1});
        if (!is_denied &&
            stem(sentence[at]) == (is_shared ? stem(first_word_of(shape)) : last_word(shape))) {
          return true;
        }
      }
      return false;
    };
    const Shape& first = *open.front().shape();
    if (!is_for_staff(first) || first.effect != Effect::write ||
        (is_said(first) && (chosen || !sentence.says_any("answers.meant"_words))) ||
        said.acts.read >= kSurelyReads || open.front().probability >= kBeyondCues) {
      return nullptr;
    }
    return likeliest(
        [&](const Shape& shape) {
          return is_for_staff(shape) && shape.effect == Effect::write && !shape.input.empty() &&
                 is_said(shape);
        },
        [](const Reading::Account& account, const Ranked& /*ranked*/) {
          return account.is_whole();
        });
  }

  /// To staff, "how many do we have?" asks for their own figures, and not what a visitor is shown.
  const Shape* staff_read() const {
    const Shape& first = *open.front().shape();
    if (first.effect != Effect::read || open.front().probability >= kSurelyItself ||
        !mentions_thing()) {
      return nullptr;
    }
    for (const Ranked& ranked : open) {
      const Shape& shape = *ranked.shape();
      const bool is_named = shape.effect == Effect::read && is_for_staff(shape) &&
                            !shape.input.empty() &&
                            !"requests.opening"_words.has(first_word_of(shape)) &&
                            !is_stop_word(first_word_of(shape)) &&
                            (sentence.says_any(first_word_of(shape)) ||
                             (ranked.probability >= kLikelyEnough / 2 &&
                              says("requests.counting"_words) && says("requests.we"_words)));
      if (is_named) {
        return &shape;
      }
    }
    return nullptr;
  }

  /// The visitor has no row for the likeliest shape to change or end.
  Result<const Shape*> without_own_row() const {
    const Shape& first = *open.front().shape();
    if (first.effect != Effect::write || !is_about_own_row(first) || is_for_staff(first) ||
        open.front().probability < kLikelyEnough || !situation.draft_shape.empty() ||
        !TRY(reading.account_for(first)).cannot_have_row) {
      return nullptr;
    }
    const auto is_likely = [](const Reading::Account& account, const Ranked& ranked) {
      return ranked.probability >= kLikelyEnough && account.values_left == 0 &&
             !account.cannot_have_row;
    };
    if (ends_row(first)) {
      return likeliest(
          [&](const Shape& shape) { return ends_row(shape) && is_about_own_row(shape); },
          is_likely);
    }
    const bool asks_anew =
        kind_of_verb(first) == "change" && mentions(Mention::Kind::date) &&
        says("requests.wanting"_words) && !sentence.says_any("grammar.possessives"_words) &&
        !sentence.says_any("answers.correcting"_words) && !says("changes.moves"_words);
    return likeliest([&](const Shape& shape) { return asks_anew && creates(shape); }, is_likely);
  }

  /// "Would it be free in May?" asks about the one row on screen, and is no new search.
  Result<const Shape*> reader_of_row_in_view() const {
    const bool is_of_one = !situation.screen.empty() && situation.screen[0].ids.size() == 1 &&
                           says("requests.asking_of_it"_words);
    if (!is_of_one || !search_argument(*open.front().shape()) || !mentions(Mention::Kind::date)) {
      return nullptr;
    }
    return likeliest(
        [&](const Shape& shape) {
          return shape.effect == Effect::read && opens_row(shape, situation.screen[0].entity);
        },
        [](const Reading::Account& account, const Ranked& /*ranked*/) {
          return account.is_whole() && account.values > 0;
        });
  }

  bool mentions_thing() const {
    return mentions(Mention::Kind::row) || mentions(Mention::Kind::catalogue);
  }

  /// "Show my order once more" changes nothing.
  Result<const Shape*> shower_of_own_row() const {
    const Shape& first = *open.front().shape();
    const std::string entity = own_rows_needed(spec, first);
    if (first.effect != Effect::write || entity.empty() || !says("requests.showing"_words) ||
        !said.clauses.empty()) {
      return nullptr;
    }
    return likeliest(
        [&](const Shape& shape) {
          return shape.effect == Effect::read && has(shape.reads, entity) &&
                 is_for_staff(shape) == is_for_staff(first) &&
                 (shape.input.empty() || opens_row(shape, entity));
        },
        [](const Reading::Account& account, const Ranked& /*ranked*/) {
          return !account.lacks_row;
        });
  }

  /// "Make my booking three people" makes no second one.
  Result<const Shape*> changer_of_own_row() const {
    return likeliest(
        [&](const Shape& shape) {
          const std::string noun = name_as_words(own_rows_needed(spec, shape));
          bool is_theirs = false;
          for (size_t at = 1; at < sentence.size(); ++at) {
            is_theirs = is_theirs ||
                        (sentence[at] == noun && sentence.is(at - 1, "grammar.possessives"_words));
          }
          return is_theirs && chosen && creates(*chosen) && kind_of_verb(shape) == "change" &&
                 !says("changes.further"_words);
        },
        [](const Reading::Account& account, const Ranked& ranked) {
          return account.is_whole() && account.changes > 0 && ranked.probability >= kLikelyEnough;
        });
  }

  /// "I need a pot too" has chosen none, and "just the pots" narrows the list that is on screen.
  Result<const Shape*> search_meant() const {
    const Shape* last = spec.shape(situation.last_shape);
    const bool narrows = chosen && search_argument(*chosen) && last && last != chosen &&
                         is_for_staff(*last) && search_argument(*last) &&
                         sentence.is(0, "refusals.only"_words);
    const bool seeks = chosen && creates(*chosen) && takes_thing(*chosen) &&
                       says("requests.seeking"_words) && mentions_thing() &&
                       !mentions(Mention::Kind::date);
    return likeliest(
        [&](const Shape& shape) {
          return narrows ? &shape == last
                         : seeks && search_argument(shape) &&
                               search_argument(shape)->searches == chosen->input[0].type.entity;
        },
        [&](const Reading::Account& /*account*/, const Ranked& ranked) {
          return ranked.probability >= 2 * kLikelyEnough;
        });
  }

  /// "One for me", of the row on screen, books no table.
  Result<const Shape*> taker_of_row_in_view() const {
    const bool is_dated = mentions(Mention::Kind::date) || mentions(Mention::Kind::time);
    if (!chosen || !creates(*chosen) || takes_thing(*chosen) || is_dated ||
        situation.screen.empty() || situation.screen[0].ids.size() != 1 ||
        TRY(reading.account_for(*chosen)).values == 0 ||
        sentence.says_any(first_word_of(*chosen))) {
      return nullptr;
    }
    return likeliest([&](const Shape& shape) { return creates(shape) && takes_thing(shape); },
                     [](const Reading::Account& account, const Ranked& ranked) {
                       return account.is_whole() && account.values > 0 &&
                              ranked.probability >= kLikelyEnough;
                     });
  }

  /// "We want to come on Friday, two of us" has chosen no row yet, and does not ask to book.
  Result<const Shape*> search_before_choosing() const {
    const Shape& first = *open.front().shape();
    if (!creates(first) || !takes_thing(first) ||
        !(mentions(Mention::Kind::date) || says("refusals.before"_words)) ||
        !situation.draft_shape.empty() || sentence.says_any("requests.booking"_words)) {
      return nullptr;
    }
    const Reading::Account own = TRY(reading.account_for(first));
    const bool seeks =
        own.lacks_row || find_phrase(sentence, {0, sentence.size()}, "needs.any_one"_words);
    return likeliest(
        [&](const Shape& shape) {
          return seeks && search_argument(shape) &&
                 search_argument(shape)->searches == first.input[0].type.entity;
        },
        [&](const Reading::Account& account, const Ranked& ranked) {
          return account.values_left == 0 && account.values >= own.values &&
                 (account.values > 0 || own.excepts_row) && ranked.probability >= kLikelyEnough / 2;
        });
  }

  /// A list of visitors' rows, or a read that cannot find the row, gives way to the read that opens
  /// the one which is named.
  Result<const Shape*> opener_of_named_row() const {
    const bool opens_it = sentence.phrase_at(skip_preamble(sentence), "requests.opening"_words) > 0;
    const Shape& first = *open.front().shape();
    bool has_name = false;
    for (size_t at = 0; at < sentence.size(); ++at) {
      has_name = has_name || sentence.is(at, Word::Kind::digits) || is_proper_noun(sentence, at) ||
                 is_possessive(sentence, at);
    }
    if (!(opens_it || has_name) || (first.effect != Effect::read && (chosen || !opens_it)) ||
        (mentions(Mention::Kind::on_screen) && !opens_it) || mentions(Mention::Kind::row) ||
        mentions(Mention::Kind::date) || mentions(Mention::Kind::email) || mentions_thing()) {
      return nullptr;
    }
    const auto opens = [&](const Shape& shape) {
      const std::string entity = own_rows_needed(spec, shape);
      return shape.effect == Effect::read && is_for_staff(shape) && !entity.empty() &&
             opens_row(shape, entity);
    };
    return likeliest(opens, [](const Reading::Account& account, const Ranked& /*ranked*/) {
      return account.is_whole() && account.words > 0;
    });
  }
};

}  // namespace

Result<const Shape*> follow_cues(const Interpretation& said, const Reading& reading,
                                 std::span<const Ranked> ranking, const Understanding& heard,
                                 const Situation& situation) {
  if (heard.outcome == Understanding::Outcome::gate || read_move(said.text) != Move::none) {
    return nullptr;
  }
  const Spec& spec = said.interpreter->spec();
  Cues cues{said, reading, situation};
  cues.chosen = heard.outcome == Understanding::Outcome::shape ? spec.shape(heard.best) : nullptr;
  for (const Candidate& candidate : said.interpreter->candidates()) {
    if (candidate.shape && candidate.shape->allows(persona_in(situation, spec))) {
      const auto ranked = std::ranges::find(ranking, &candidate, &Ranked::candidate);
      cues.open.push_back({&candidate, {}, ranked == ranking.end() ? 0 : ranked->probability});
    }
  }
  if (cues.open.empty()) {
    return nullptr;
  }
  std::ranges::stable_sort(cues.open, std::greater(), &Ranked::probability);

  if (const auto command = command_in(cues.sentence);
      command &&
      said.acts.fact <
          (cues.sentence.is(0, "grammar.auxiliaries"_words) ? kSurelyAFact / 2 : kSurelyAFact)) {
    return command->kind == "create" ? cues.ordered_to_create(*command) : cues.ordered_to_cancel();
  }
  for (const auto cue :
       {&Cues::named_for_staff, &Cues::said_without_verb, &Cues::without_own_row,
        &Cues::reader_of_row_in_view, &Cues::opener_of_named_row, &Cues::taker_of_row_in_view,
        &Cues::search_before_choosing, &Cues::shower_of_own_row, &Cues::changer_of_own_row,
        &Cues::search_meant}) {
    if (const Shape* shape = TRY((cues.*cue)())) {
      return shape;
    }
  }
  const bool is_staff_in_doubt = !cues.chosen && cues.is_for_staff(*cues.open.front().shape()) &&
                                 heard.doubt == Understanding::Doubt::close &&
                                 said.acts.write >= kSurelyItself && !said.negation;
  if (const Shape* shape = is_staff_in_doubt ? TRY(cues.staffs_write()) : nullptr;
      shape == cues.open.front().shape() && cues.open.front().probability >= kMoreThanHalf) {
    return shape;
  }
  return cues.staff_read();
}

void add_writes_named(const Interpretation& said, std::string_view persona, Understanding& heard) {
  const Spec& spec = said.interpreter->spec();
  const Shape* chosen = heard.requests.size() == 1 ? spec.shape(heard.requests[0].shape) : nullptr;
  if (!chosen || chosen->effect != Effect::write || chosen->input.empty() || said.negation ||
      !heard.arguments.more.empty() || !heard.arguments.said.contains(chosen->input[0].name) ||
      chosen->input[0].type.entity.empty()) {
    return;
  }
  const Sentence sentence(said.text);
  const Record given = heard.arguments.said;
  std::vector<ShapeRequest> requests;
  for (size_t at = 0; at < sentence.size(); ++at) {
    const std::string name = first_word_of(*chosen) + " " + sentence[at];
    const auto shape = std::ranges::find_if(spec.shapes, [&](const Shape& one) {
      return one.effect == Effect::write && one.classify && one.allows(persona) &&
             !one.input.empty() && one.input[0].name == chosen->input[0].name &&
             name_as_words(one.name) == name;
    });
    const bool is_joined =
        requests.empty() ||
        find_phrase(sentence, {at - std::min<size_t>(at, 3), at}, "grammar.and"_words);
    if (shape != spec.shapes.end() && is_joined && !sentence.says_any("choices.negations"_words) &&
        std::ranges::count(requests, shape->name, &ShapeRequest::shape) == 0) {
      Record args;
      for (const Field& field : shape->input) {
        if (given.contains(field.name)) {
          args.set(field.name, given[field.name]);
        }
      }
      requests.push_back({shape->name, {std::move(args)}, 0, said.text.size()});
    }
  }
  if (requests.size() > 1 && std::ranges::count(requests, chosen->name, &ShapeRequest::shape) > 0) {
    heard.requests = std::move(requests);
    heard.best = heard.requests[0].shape;
    heard.arguments = heard.requests[0].arguments;
  }
}

}  // namespace decant
