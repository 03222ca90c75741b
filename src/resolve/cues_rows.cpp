// The cues in which rows the visitor has, is shown and has chosen.

#include <algorithm>

#include "resolve/cue_reader.hpp"
#include "resolve/topic.hpp"

namespace decant {

/// The visitor has no row for the likeliest shape to change or end.
Result<const Shape*> Cues::without_own_row() const {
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
    return likeliest([&](const Shape& shape) { return ends_row(shape) && is_about_own_row(shape); },
                     is_likely);
  }
  const bool asks_anew =
      kind_of_verb(first) == "change" && mentions(Mention::Kind::date) &&
      says("requests.wanting"_words) && !sentence.says_any("grammar.possessives"_words) &&
      !sentence.says_any("answers.correcting"_words) && !says("changes.moves"_words);
  return likeliest([&](const Shape& shape) { return asks_anew && creates(shape); }, is_likely);
}

/// "Would it be free in May?" asks about the one row on screen, and is no new search.
Result<const Shape*> Cues::reader_of_row_in_view() const {
  const bool is_of_one = !situation.screen.empty() && situation.screen[0].ids.size() == 1 &&
                         (says("requests.asking_of_it"_words) ||
                          (says("questions.sum"_words) && mentions(Mention::Kind::on_screen)));
  if (!is_of_one || open.front().shape()->effect != Effect::read ||
      (chosen && !search_argument(*chosen) && !says("questions.sum"_words)) ||
      !mentions(Mention::Kind::date)) {
    return nullptr;
  }
  return likeliest(
      [&](const Shape& shape) {
        return shape.effect == Effect::read && opens_row(shape, situation.screen[0].entity) &&
               (shape.address || !says("questions.sum"_words));
      },
      [](const Reading::Account& account, const Ranked& /*ranked*/) {
        return account.is_whole() && account.values > 0;
      });
}

/// "Show my order once more" changes nothing.
Result<const Shape*> Cues::shower_of_own_row() const {
  const Shape& first = *open.front().shape();
  const std::string entity = own_rows_needed(spec, first);
  if ((chosen && chosen->effect == Effect::read) || (chosen && entity.empty()) ||
      !says("requests.showing"_words) || !said.clauses.empty()) {
    return nullptr;
  }
  return likeliest(
      [&](const Shape& shape) {
        const auto is_meant = [&](const std::string& read) {
          return entity.empty() ? spec.entity(read)->owned : read == entity;
        };
        return shape.effect == Effect::read && std::ranges::any_of(shape.reads, is_meant) &&
               is_for_staff(shape) == is_for_staff(first) &&
               (shape.input.empty() || opens_row(shape, own_rows_needed(spec, shape)));
      },
      [](const Reading::Account& account, const Ranked& /*ranked*/) { return !account.lacks_row; });
}

/// "A place on Lamb Butchery" is no search of the lamb.
Result<const Shape*> Cues::taker_of_named_row() const {
  const Shape& first = *open.front().shape();
  const auto row = std::ranges::find(reading.mentions(), Mention::Kind::row, &Mention::kind);
  const auto takes_it = [&](const Field& field) {
    return field.type.entity == row->entity || field.searches == row->entity;
  };
  const bool is_of_other_rows =
      search_argument(first) ||
      (takes_thing(first) && !spec.entity(first.input[0].type.entity)->owned);
  if (row == reading.mentions().end() || first.effect != Effect::read || !is_of_other_rows ||
      is_for_staff(first) || !has(said.text.substr(row->begin, row->end - row->begin), ' ') ||
      std::ranges::any_of(first.input, takes_it)) {
    return nullptr;
  }
  const Effect effect = said.acts.write >= kMoreThanHalf ? Effect::write : Effect::read;
  return likeliest(
      [&](const Shape& shape) {
        return shape.effect == effect && !is_about_own_row(shape) &&
               std::ranges::any_of(shape.input, takes_it);
      },
      [](const Reading::Account& account, const Ranked& /*ranked*/) { return account.is_whole(); });
}

/// "Make my booking three people" makes no second one.
Result<const Shape*> Cues::changer_of_own_row() const {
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

/// "I need a pot too" has chosen none.
Result<const Shape*> Cues::search_meant() const {
  const bool seeks = chosen && creates(*chosen) && takes_thing(*chosen) &&
                     says("requests.seeking"_words) && mentions_thing() &&
                     !mentions(Mention::Kind::date);
  return likeliest(
      [&](const Shape& shape) {
        return seeks && search_argument(shape) &&
               search_argument(shape)->searches == chosen->input[0].type.entity;
      },
      [&](const Reading::Account& /*account*/, const Ranked& ranked) {
        return ranked.probability >= 2 * kLikelyEnough;
      });
}

/// "One for me", of the row on screen, books no table.
Result<const Shape*> Cues::taker_of_row_in_view() const {
  const bool is_dated = mentions(Mention::Kind::date) || mentions(Mention::Kind::time);
  if (!chosen || !creates(*chosen) || takes_thing(*chosen) || is_dated ||
      situation.screen.empty() || situation.screen[0].ids.size() != 1 ||
      TRY(reading.account_for(*chosen)).values == 0 || sentence.says_any(verb_of(*chosen))) {
    return nullptr;
  }
  return likeliest([&](const Shape& shape) { return creates(shape) && takes_thing(shape); },
                   [](const Reading::Account& account, const Ranked& ranked) {
                     return account.is_whole() && account.values > 0 &&
                            ranked.probability >= kLikelyEnough;
                   });
}

/// "We want to come on Friday, two of us" has chosen no row yet, and does not ask to book.
Result<const Shape*> Cues::search_before_choosing() const {
  const Shape& first = *open.front().shape();
  if (!creates(first) || !takes_thing(first) ||
      !(mentions(Mention::Kind::date) || says("refusals.before"_words)) ||
      !situation.draft_shape.empty() || sentence.says_any("requests.taking"_words)) {
    return nullptr;
  }
  const Reading::Account own = TRY(reading.account_for(first));
  const bool seeks = own.lacks_row ||
                     (says("requests.checking"_words) && !mentions_thing() &&
                      !mentions(Mention::Kind::on_screen)) ||
                     find_phrase(sentence, {0, sentence.size()}, "needs.any_one"_words);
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
Result<const Shape*> Cues::opener_of_named_row() const {
  const bool opens_it = sentence.phrase_at(skip_preamble(sentence), "requests.opening"_words) > 0;
  const Shape& first = *open.front().shape();
  bool has_name = false;
  for (size_t at = 0; at < sentence.size(); ++at) {
    has_name = has_name || sentence.is(at, Word::Kind::digits) || is_proper_noun(sentence, at) ||
               is_possessive(sentence, at);
  }
  if (!(opens_it || has_name) ||
      (open.front().probability >= kBeyondCues && !opens_it && first.input.size() < 2 &&
       first.effect == Effect::read && !is_about_own_row(first)) ||
      (first.effect != Effect::read && (chosen || !opens_it)) ||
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

}  // namespace decant
