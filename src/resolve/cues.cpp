#include "resolve/cues.hpp"

#include <algorithm>

#include "resolve/changes.hpp"
#include "resolve/cue_reader.hpp"

namespace decant {
namespace {

/// The last verb that only words such as "please" and "I'd like to" lead to in its clause.
std::optional<Cues::Command> command_in(const Sentence& sentence) {
  std::optional<Cues::Command> found;
  bool leads = true;
  for (size_t at = 0; at < sentence.size(); ++at) {
    if (const size_t length = leads ? sentence.phrase_at(at, "requests.commands"_words) : 0) {
      found = {{at, at + length}, "requests.commands"_words.value(sentence.phrase(at, length))};
    }
    leads = ends_clause(sentence, at) || (leads && sentence.is(at, "requests.leading"_words));
  }
  return found;
}

}  // namespace

bool ends_row(const Shape& shape) {
  return kind_of_verb(shape) == "cancel" || "requests.releasing"_words.has(verb_of(shape));
}

/// A hold is made only when it is asked for by name.
bool Cues::creates(const Shape& shape) const {
  const std::string verb = verb_of(shape);
  return shape.effect == Effect::write && kind_of_verb(shape) == "create" &&
         (!"requests.tentative"_words.has(verb) || says("requests.tentative"_words));
}

/// "That sounds cosy, book it."
Result<const Shape*> Cues::ordered_to_create(const Command& command) const {
  if (may_be_staffs_write()) {
    return staffs_write();
  }
  const bool is_indefinite = sentence.is(command.to, "requests.indefinite"_words);
  const Reading::Account own = chosen ? TRY(reading.account_for(*chosen)) : Reading::Account();
  if (find_phrase(sentence, command, "requests.tentative"_words)) {
    return likeliest(
        [&](const Shape& shape) {
          return creates(shape) && "requests.tentative"_words.has(verb_of(shape)) &&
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
    if (creates(*chosen) ||
        !(is_idle || wants_another || (own.cannot_have_row && kind_of_verb(*chosen) == "change"))) {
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
Result<const Shape*> Cues::ordered_to_cancel() const {
  const bool lacks_row = chosen && kind_of_verb(*chosen) == "cancel" &&
                         TRY(reading.account_for(*chosen)).cannot_have_row;
  if (chosen && !lacks_row &&
      (chosen->effect == Effect::read ? !search_argument(*chosen)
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
Result<const Shape*> Cues::said_without_verb() const {
  const bool adds =
      sentence.phrase_at(0, "requests.continuing"_words) > 0 || says("requests.adding"_words);
  const bool repeats = sentence.is(skip_preamble(sentence), "requests.repeating"_words);
  // After a search by dates, "the attic, please" is as plain.
  const Shape* search = spec.shape(situation.last_shape);
  const bool follows_dates =
      search && search_argument(*search) &&
      std::ranges::any_of(search->input, [&](const Field& field) {
        return field.type.kind == Type::Kind::daterange && situation.last_args.contains(field.name);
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
                        open.front().probability < kBeyondCues && mentions(Mention::Kind::number) &&
                        !says("requests.we"_words) && !says("requests.opening"_words);
  if (const Shape* last = (adds && !says("requests.we"_words)) || repeats || works_on
                              ? TRY(likeliest(
                                    [&](const Shape& shape) {
                                      return shape.name == situation.last_write &&
                                             !shape.input.empty();
                                    },
                                    is_bare))
                              : nullptr) {
    // "And it is paid" is another write on the same row.
    const bool has_own_verb =
        chosen && chosen->effect == Effect::write &&
        (sentence.says_any(split(name_as_words(chosen->name), ' ').back()) ||
         (is_for_staff(*chosen) && open.front().probability >= kSurelyItself));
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
      said.acts.fact < (cues.sentence.is(0, "grammar.auxiliaries"_words) ? Cues::kSurelyAFact / 2
                                                                         : Cues::kSurelyAFact)) {
    return command->kind == "create" ? cues.ordered_to_create(*command) : cues.ordered_to_cancel();
  }
  for (const auto cue :
       {&Cues::named_for_staff, &Cues::said_without_verb, &Cues::other_than_ending,
        &Cues::setter_of_count, &Cues::report_in_view, &Cues::without_own_row,
        &Cues::reader_of_row_in_view, &Cues::opener_of_named_row, &Cues::taker_of_row_in_view,
        &Cues::search_before_choosing, &Cues::shower_of_own_row, &Cues::changer_of_own_row,
        &Cues::search_meant, &Cues::taker_of_named_row}) {
    if (const Shape* shape = TRY((cues.*cue)())) {
      return shape;
    }
  }
  const bool is_staff_in_doubt = !cues.chosen && cues.is_for_staff(*cues.open.front().shape()) &&
                                 heard.doubt == Understanding::Doubt::close &&
                                 said.acts.write >= Cues::kSurelyItself && !said.negation;
  if (const Shape* shape = is_staff_in_doubt ? TRY(cues.staffs_write()) : nullptr;
      shape == cues.open.front().shape() && cues.open.front().probability >= Cues::kMoreThanHalf) {
    return shape;
  }
  return cues.staff_read();
}

}  // namespace decant
