#include "resolve/second_look.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "interpret/interpreter.hpp"
#include "language/assent.hpp"
#include "language/sentence.hpp"
#include "language/words.hpp"
#include "language/words_literal.hpp"
#include "resolve/binding.hpp"
#include "resolve/spans.hpp"
#include "resolve/verdict.hpp"

namespace decant {

namespace {

/// Each shape that is tried costs a reading of its arguments.
constexpr size_t kMostTried = 6;
/// Less likely than this, a shape is taken only for words that say nothing but its arguments.
constexpr float kWorthTrying = 0.04F;
/// How much of the act head's belief must allow a read or a write.
constexpr float kActAllows = 0.25F;

/// The act head's belief in a write, at which a search that names a row is taken to ask for it.
constexpr float kSurelyWrites = 0.85F;
/// A read this likely stands, if it can use the words.
constexpr double kBeyondDoubt = 0.85;
/// A shape this likely is a fair rival to any other.
constexpr float kFairRival = 0.15F;
/// And one with this share of another's probability is a close one.
constexpr float kCloseRival = 0.6F;

struct Trial {
  const Shape* shape = nullptr;
  Reading::Account account;
};

struct SecondLook {
  const Interpretation& said;
  const Reading& reading;
  const Situation& situation;
  std::vector<const Ranked*> open;  ///< The likeliest shapes that the persona may use.
  const Shape* chosen = nullptr;    ///< Null in doubt.
  const Spec& spec = said.interpreter->spec();
  Sentence sentence{said.text};

  bool mentions(Mention::Kind kind) const {
    return std::ranges::count(reading.mentions(), kind, &Mention::kind) > 0;
  }

  bool opens_with_verb_of(const Shape& shape) const {
    return verb_of(shape) == sentence[skip_preamble(sentence)];
  }

  bool points_at_one() const {
    return mentions(Mention::Kind::on_screen) && sentence.says_any("grammar.single_one"_words);
  }

  bool is_about_own_row(const Shape& shape) const { return !own_rows_needed(spec, shape).empty(); }

  /// Whether a write is too far from the likeliest shape to take its place.
  bool is_far_fetched(const Ranked& ranked, const Reading::Account& account) const {
    const Shape& shape = *ranked.shape();
    const Shape& likeliest = *open.front()->shape();
    const bool takes_rows = std::ranges::any_of(
        shape.input, [](const Field& field) { return !field.type.entity.empty(); });
    if (chosen && kind_of_verb(*chosen) == "cancel") {
      return kind_of_verb(shape) != "cancel" || !takes_rows;
    }
    if (!takes_rows) {
      // A bare number or day fits any form.
      return mentions(Mention::Kind::on_screen) || kind_of_verb(shape) != "create" ||
             (chosen && kind_of_verb(*chosen) != "change");
    }
    if (is_about_own_row(shape)) {
      return false;
    }
    // Words that may be about a row which the visitor does not have must not add one.
    if (is_about_own_row(likeliest)) {
      const bool names_row = mentions(Mention::Kind::row) || mentions(Mention::Kind::catalogue);
      return account.own_words > 0 || account.values == 0 ||
             (names_row && ranked.probability < kWorthTrying);
    }
    return account.own_words > 1 && ranked.probability < kFairRival;
  }

  bool may_be_write(const Ranked& ranked, const Reading::Account& account) const {
    const Acts& acts = said.acts;
    const Shape& shape = *ranked.shape();
    const bool is_first = &ranked == open.front();
    const bool is_bare =
        account.own_words == 0 && account.values > 0 && !sounds_like_request(said.text);
    const bool asks =
        is_inquiry(sentence) || only_inquires(said) || (acts.read >= kSurelyReads && !is_bare);
    const bool has_figure = mentions(Mention::Kind::number) || mentions(Mention::Kind::date) ||
                            mentions(Mention::Kind::time) || mentions(Mention::Kind::facet);
    const bool chats = acts.move >= kSurelyWrites && !has_figure &&
                       (account.own_words > 0 || sentence.is(0, "needs.tellers"_words));
    // Nothing is ended on a guess.
    const bool ends_unasked = !shape.allows(spec.newcomer()) && kind_of_verb(shape) == "cancel" &&
                              !sentence.says_any("requests.ending"_words);
    const bool is_long_shot = ranked.probability < 2 * kFairRival && account.own_words > 1 &&
                              account.values < 2 && shape.input[0].type.entity.empty();
    if (asks || (account.excepts_row && !is_about_own_row(shape) && account.values == 0) || chats ||
        ends_unasked || is_long_shot || account.refuses_pointer ||
        (!is_first && is_far_fetched(ranked, account))) {
      return false;
    }
    if (is_first && ranked.probability >= fitted().read && kind_of_verb(shape) == "create") {
      return true;
    }
    if (account.values > 0 && (is_first || !kind_of_verb(shape).empty())) {
      return account.own_words == 0 || ranked.probability >= kFairRival ||
             acts.write + acts.value >= kActAllows;
    }
    // With no value to go by, a row's name alone must not pick a write.
    const bool is_meant =
        is_first || sentence.says_any(verb_of(shape)) ||
        (chosen && (search_argument(*chosen)
                        ? kind_of_verb(shape) == "create" || is_about_own_row(shape)
                        : kind_of_verb(shape) == kind_of_verb(*chosen) && is_about_own_row(shape)));
    return is_meant && acts.write >= 2 * kActAllows;
  }

  /// The account of a shape that finds its rows in the words, and leaves no value over.
  Result<std::optional<Trial>> try_shape(const Ranked& ranked) const {
    const Shape& shape = *ranked.shape();
    if (&shape == chosen || shape.input.empty()) {
      return std::nullopt;
    }
    const Reading::Account account = TRY(reading.account_for(shape));
    const bool is_likely = ranked.probability >= kWorthTrying || account.own_words == 0 ||
                           (chosen && verb_of(shape) == verb_of(*chosen));
    const bool suits_act = shape.effect == Effect::write
                               ? may_be_write(ranked, account)
                               : account.own_words == 0 ||
                                     (said.acts.read >= kActAllows &&
                                      (account.own_words == 1 || ranked.probability >= kFairRival));
    return account.is_whole() && account.words > 0 && is_likely && suits_act
               ? std::optional(Trial{&shape, account})
               : std::nullopt;
  }

  template <class Test>
  Result<std::optional<Trial>> first_fit(Test is_wanted) const {
    for (const Ranked* ranked : open) {
      if (const auto trial = is_wanted(*ranked) ? TRY(try_shape(*ranked)) : std::nullopt) {
        return trial;
      }
    }
    return std::nullopt;
  }

  /// Of a new row and a change to one that the visitor has of the same thing, the change.
  Result<std::optional<Trial>> best_fit() const {
    const auto best = TRY(first_fit([&](const Ranked& ranked) {
      return !search_argument(*ranked.shape()) || !points_at_one();
    }));
    if (!best || best->shape->effect != Effect::write || is_about_own_row(*best->shape) ||
        find_phrase(sentence, {0, sentence.size()}, "changes.further"_words)) {
      return best;
    }
    const auto change = TRY(first_fit([&](const Ranked& ranked) {
      return ranked.probability >= kFairRival && is_about_own_row(*ranked.shape());
    }));
    const Entity* own = change ? spec.entity(own_rows_needed(spec, *change->shape)) : nullptr;
    const std::string& thing = best->shape->input[0].type.entity;
    return change && (thing.empty() || own->link_to(thing)) && change->account.values > 0 &&
                   change->account.words >= best->account.words
               ? change
               : best;
  }

  /// A read that was chosen gives way to a shape that takes the one row that the words pick.
  Result<std::optional<Trial>> in_place_of_read() const {
    const bool searches = search_argument(*chosen) != nullptr;
    const bool points = mentions(Mention::Kind::on_screen);
    const bool is_definite = sentence.says_any("grammar.definite"_words) &&
                             (mentions(Mention::Kind::catalogue) || mentions(Mention::Kind::facet));
    const bool names = (mentions(Mention::Kind::row) || is_definite) &&
                       !find_phrase(sentence, {0, sentence.size()}, "needs.any_one"_words);
    return first_fit([&](const Ranked& ranked) {
      const Shape& shape = *ranked.shape();
      const auto takes_row = [](const Field& field) {
        return field.type.required() && !field.type.entity.empty();
      };
      if (shape.effect == Effect::write) {
        return std::ranges::any_of(shape.input, takes_row) &&
               (said.acts.write >= kSurelyWrites || opens_with_verb_of(shape)) &&
               (names || points) &&
               (searches ? ranked.probability >= kWorthTrying
                         : ranked.probability >= kFairRival && sentence.says_any(verb_of(shape)));
      }
      return std::ranges::any_of(shape.input, takes_row) && searches && points_at_one() &&
             ranked.probability >= kFairRival;
    });
  }

  /// A search whose rows have the words, where those of the likeliest shape have none.
  const Shape* search_that_finds() const {
    const Shape& best = *open.front()->shape();
    if (!search_argument(best)) {
      return nullptr;
    }
    const size_t found = reading.words_found_by(best);
    for (const Ranked* ranked : open) {
      const bool is_likely =
          ranked->probability >=
              (found > 0 ? kCloseRival * open.front()->probability : kWorthTrying) &&
          open.front()->probability < kBeyondDoubt;
      if (is_likely && search_argument(*ranked->shape()) &&
          reading.words_found_by(*ranked->shape()) > found) {
        return ranked->shape();
      }
    }
    return found == 0 || chosen || is_inquiry(sentence) ? nullptr : &best;
  }

  /// In doubt, a read of the visitor's own rows or of the staff's does no harm.
  const Shape* likely_own_read() const {
    constexpr float kLikelyRead = 0.3F;
    constexpr float kMostlyReads = 0.75F;
    for (const Ranked* ranked : open) {
      const Shape& shape = *ranked->shape();
      if (shape.effect == Effect::read) {
        const bool is_own = !shape.allows(spec.newcomer()) ||
                            std::ranges::any_of(shape.reads, [&](const std::string& entity) {
                              return spec.entity(entity)->owned;
                            });
        const bool is_list = std::ranges::none_of(
            shape.input, [](const Field& field) { return field.type.required() && !field.hidden; });
        const Field* search = search_argument(shape);
        const bool names_kind =
            search && sentence.says_any(plural(name_as_words(search->searches)));
        return (is_own || (names_kind && ranked == open.front())) && is_list &&
                       ranked->probability >= kLikelyRead && said.acts.read >= kMostlyReads
                   ? &shape
                   : nullptr;
      }
    }
    return nullptr;
  }

  /// Of rivals, the only one whose own verb the sentence opens with: "cancel all but the first".
  Result<const Shape*> ordered_by_verb() const {
    const Shape* found = nullptr;
    for (const Ranked* ranked : open) {
      const Shape* shape = ranked->shape();
      if (ranked->probability < kWorthTrying || shape->input.empty() ||
          !opens_with_verb_of(*shape)) {
        continue;
      }
      const bool fits =
          ranked->probability >= kFairRival || TRY(reading.account_for(*shape)).is_whole();
      if (fits && std::exchange(found, shape)) {
        return nullptr;
      }
    }
    return found;
  }

  /// "We won't be coming tomorrow" names a day, as a change does, but gives no new one.
  Result<const Shape*> cancellation() const {
    if (!find_phrase(sentence, {0, sentence.size()}, "refusals.calling_off"_words) ||
        sounds_like_request(said.text) || (chosen && kind_of_verb(*chosen) != "change")) {
      return nullptr;
    }
    for (const Ranked* ranked : open) {
      const Shape& shape = *ranked->shape();
      if (kind_of_verb(shape) == "cancel" && is_about_own_row(shape) &&
          (!chosen || own_rows_needed(spec, shape) == own_rows_needed(spec, *chosen))) {
        const bool changes = chosen && TRY(reading.account_for(*chosen)).changes > 0;
        return !changes && TRY(reading.account_for(shape)).is_whole() ? &shape : nullptr;
      }
    }
    return nullptr;
  }

  /// Whether the chosen shape has no use for the words, or no row to go by but one that is refused.
  Result<bool> is_stuck() const {
    const auto is_prose = [](const Field& field) {
      return field.type.kind == Type::Kind::text && field.type.required();
    };
    if (chosen->input.empty() || std::ranges::any_of(chosen->input, is_prose)) {
      return false;
    }
    const Reading::Account account = TRY(reading.account_for(*chosen));
    const bool only_narrows =
        account.excepts_row && !is_about_own_row(*chosen) && !sounds_like_request(said.text);
    // "A room for two on Friday" has chosen none yet, and does not ask to book.
    const bool only_seeks = account.lacks_row && account.values > 1 && !is_about_own_row(*chosen) &&
                            !sentence.says_any("common.verbs"_words) && open.size() > 1 &&
                            search_argument(*open[1]->shape()) &&
                            open[1]->probability >= kFairRival;
    return account.is_stuck() || only_seeks || (account.excepts_row && account.lacks_row) ||
           only_narrows;
  }
};

}  // namespace

Result<std::optional<ShapeRequest>> look_again(const Interpretation& said, const Reading& reading,
                                               std::span<const Ranked> ranking,
                                               const Understanding& heard,
                                               const Situation& situation) {
  using enum Understanding::Doubt;
  const Spec& spec = said.interpreter->spec();
  SecondLook look{said, reading, situation};
  for (const Ranked& ranked : ranking) {
    if (ranked.shape() && ranked.shape()->allows(persona_in(situation, spec)) &&
        look.open.size() < kMostTried) {
      look.open.push_back(&ranked);
    }
  }
  look.chosen = heard.outcome == Understanding::Outcome::shape ? spec.shape(heard.best) : nullptr;
  const bool chats = heard.move != Move::none;
  if (look.open.empty() || (!look.chosen && heard.doubt != unknown && heard.doubt != close) ||
      read_move(said.text) != Move::none) {
    return std::nullopt;
  }

  if (const Shape* ordered = heard.doubt == close ? TRY(look.ordered_by_verb()) : nullptr) {
    return ShapeRequest{ordered->name};
  }
  if (const Shape* cancellation = TRY(look.cancellation())) {
    return ShapeRequest{cancellation->name};
  }
  if (const Shape* read = heard.doubt == close && !chats ? look.likely_own_read() : nullptr) {
    return ShapeRequest{read->name};
  }
  std::optional<Trial> found;
  // Each of several items has taken its own values, and no other search beats a sure one.
  const bool stands =
      look.chosen &&
      ((!heard.arguments.more.empty() && heard.arguments.unexplained.empty() &&
        !look.sentence.is(0, "refusals.totals"_words)) ||
       (search_argument(*look.chosen) && heard.confidence >= kBeyondDoubt &&
        !look.mentions(Mention::Kind::date) && !look.mentions(Mention::Kind::time) &&
        !look.mentions(Mention::Kind::on_screen) && !look.mentions(Mention::Kind::row)));
  if (!look.chosen || (TRY(look.is_stuck()) && !stands)) {
    if (const auto changes = chats ? std::nullopt : TRY(reading.refinement(true))) {
      return ShapeRequest{situation.last_shape, *changes};
    }
    found = TRY(look.best_fit());
  } else if (look.chosen->effect == Effect::read && heard.confidence < kBeyondDoubt) {
    found = TRY(look.in_place_of_read());
  }
  if (found && (!chats || (found->account.own_words == 0 && found->account.values > 0))) {
    return ShapeRequest{found->shape->name};
  }
  const Shape* search = chats ? nullptr : look.search_that_finds();
  return search ? std::optional(ShapeRequest{search->name}) : std::nullopt;
}

}  // namespace decant
