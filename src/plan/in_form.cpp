#include "plan/in_form.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "language/assent.hpp"
#include "language/sentence.hpp"
#include "language/word_list.hpp"
#include "language/words.hpp"
#include "plan/drafts.hpp"
#include "resolve/binding.hpp"

namespace decant {

namespace {

bool adds_to_the_last(const std::string& said) {
  const std::string text = " " + lower(said) + " ";
  const auto stands_at = [&](const std::string& words) {
    const size_t at = text.find(" " + words);
    return at != std::string::npos &&
                   std::isalpha(static_cast<unsigned char>(text[at + words.size() + 1])) == 0
               ? at
               : std::string::npos;
  };
  return std::ranges::any_of(
             word_list("requests.adding").entries(),
             [&](const auto& words) { return stands_at(words) != std::string::npos; }) ||
         std::ranges::any_of(word_list("requests.continuing").entries(),
                             [&](const auto& words) { return stands_at(words) == 0; });
}

/// "No, the other one" changes the row, and not how many or when.
Arguments with_answers_kept(const Dialogue& dialogue, const Draft& draft, Arguments arguments) {
  for (const Field& field : dialogue.spec.shape(draft.shape)->input) {
    if (field.type.entity.empty() && field.facet.empty() && draft.args.contains(field.name) &&
        !arguments.said.contains(field.name) && is_quick(*dialogue.spec.shape(draft.shape)) &&
        !adds_to_the_last(dialogue.in_english()) && draft.agenda.empty()) {
      arguments.said.set(field.name, draft.args[field.name]);
    }
  }
  return arguments;
}

/// A value in it is beside the point, as it is not in "Apologies, fourteen."
bool is_long_remark(const Dialogue& dialogue, const Understanding& heard) {
  constexpr size_t kLongestCorrection = 5;
  return heard.move == Move::remark &&
         words_of(dialogue.in_english()).size() > kLongestCorrection &&
         !Sentence(dialogue.in_english()).says_any(word_list("answers.meaning"));
}

/// Whether what was heard is about a row that the visitor does not have.
bool lacks_own_row(const Dialogue& dialogue, const Understanding& heard) {
  const Shape* shape = dialogue.spec.shape(heard.best);
  const Field* subject = shape ? subject_of(*shape) : nullptr;
  return subject && dialogue.spec.entity(subject->type.entity)->owned &&
         !heard.arguments.said.contains(subject->name) &&
         std::ranges::all_of(heard.arguments.unclear,
                             [](const Unclear& one) { return one.candidates.empty(); });
}

/// Whether words that hold a new value for the form are a request of their own even so. A change to
/// a row that the visitor does not have is not: it speaks of the form.
bool stands_apart(const Dialogue& dialogue, const Understanding& heard, const Draft& draft) {
  const Shape* other = dialogue.spec.shape(heard.best);
  if (heard.outcome == Understanding::Outcome::ask || !other || other->name == draft.shape) {
    return is_long_remark(dialogue, heard);
  }
  // While the form asks which row, a search for one helps to answer.
  const Field* awaited = named(dialogue.spec.shape(draft.shape)->input, draft.awaited);
  if (const Field* search = search_argument(*other);
      search && awaited && search->searches == awaited->type.entity) {
    return true;
  }
  return !lacks_own_row(dialogue, heard) &&
         (sounds_like_request(dialogue.in_english()) || heard.requests.size() > 1);
}

/// "No, forget it, we'll eat in": the form is dropped, and what follows asks for nothing else.
bool gives_up(const std::string& said) {
  Strings clauses = split(said, ',');
  const auto leaving = std::ranges::find(clauses, Assent::cancel, read_assent);
  return leaving != clauses.end() &&
         std::none_of(leaving + 1, clauses.end(), sounds_like_request) &&
         std::all_of(clauses.begin(), leaving, [](const std::string& clause) {
           return read_assent(clause) == Assent::no || read_move(clause) == Move::hesitation;
         });
}

/// The model may take a lone name, or a correction with an apology in it, for chat.
bool is_chat(const Dialogue& dialogue, const Understanding& heard, const FormAnswer& form) {
  const Draft& draft = *dialogue.before.form_at_hand();
  const Field* awaited = named(dialogue.spec.shape(draft.shape)->input, draft.awaited);
  if (heard.move == Move::none) {
    return false;
  }
  if (awaited && is_open_text(*awaited) && form.arguments.said.contains(awaited->name)) {
    return Sentence(dialogue.in_english()).size() > 1 || !holds_name(*awaited);
  }
  return is_long_remark(dialogue, heard) || form.how < FormAnswer::How::amends;
}

/// Whatever values it holds: a fixed phrase, several items, or an order to write in a read's form.
bool is_no_answer(const Dialogue& dialogue, const Understanding& heard) {
  const Shape& begun = *dialogue.spec.shape(dialogue.before.form_at_hand()->shape);
  if (heard.outcome != Understanding::Outcome::shape) {
    const Field* awaited = named(begun.input, dialogue.before.form_at_hand()->awaited);
    return read_move(dialogue.in_english()) != Move::none ||
           (heard.move == Move::hesitation && awaited && awaited->type.kind == Type::Kind::text);
  }
  constexpr double kBeyondDoubt = 0.85;
  const Shape& other = *dialogue.spec.shape(heard.best);
  const Sentence sentence(dialogue.in_english());
  const Field* awaited = named(begun.input, dialogue.before.form_at_hand()->awaited);
  const bool is_sure = heard.confidence >= kBeyondDoubt && &other != &begun &&
                       !lacks_own_row(dialogue, heard) && sentence.size() > 2 &&
                       !(awaited && is_open_text(*awaited));
  // "Block the attic" and "look at Ann's order" are no answers to "Which one?".
  const bool has_own_verb = sentence[skip_preamble(sentence)] == verb_of(other) &&
                            other.effect == Effect::write && kind_of_verb(other) != "change";
  const bool only_looks =
      other.effect == Effect::read &&
      sentence.phrase_at(skip_preamble(sentence), word_list("requests.opening")) > 0;
  const auto is_its_verb = [&](const std::string& word) {
    return word.size() > 4 && verb_of(other).starts_with(word);
  };
  const bool orders_another =
      other.effect == Effect::write && kind_of_verb(other) != "change" &&
      begun.effect == Effect::write &&
      std::ranges::any_of(words_of(dialogue.in_english()), is_its_verb) &&
      !std::ranges::any_of(words_of(name_as_words(begun.name)), is_its_verb);
  if ((is_sure && (has_own_verb || only_looks || orders_another)) ||
      (heard.stands_alone && !(awaited && awaited->type.kind == Type::Kind::text))) {
    return true;
  }
  const bool turns_to_write =
      begun.effect == Effect::read && other.effect == Effect::write &&
      (sounds_like_request(dialogue.in_english()) || is_sure || has_own_verb);
  return turns_to_write || (heard.best == begun.name && !heard.arguments.more.empty());
}

}  // namespace

Plan carry_on(const Dialogue& dialogue, const Draft& draft, Arguments arguments) {
  return plan_visit(dialogue, *dialogue.spec.shape(draft.shape), std::move(arguments));
}

std::optional<Plan> plan_answer(const Dialogue& dialogue, const Understanding& heard,
                                const FormAnswer& form) {
  using How = FormAnswer::How;
  const Draft& draft = *dialogue.before.form_at_hand();
  const bool placed = heard.outcome != Understanding::Outcome::ask;
  const bool negates = heard.doubt == Understanding::Doubt::negated && heard.best == draft.shape;
  const bool chats = is_chat(dialogue, heard, form);
  if (is_no_answer(dialogue, heard)) {
    return std::nullopt;
  }
  if (dialogue.before.open && form.how < How::amends && gives_up(dialogue.in_english())) {
    return plan_cancel(dialogue);
  }
  const bool corrects = dialogue.form_in_view() && !negates &&
                        (form.how == How::certain ||
                         (form.how >= How::amends && !chats && lacks_own_row(dialogue, heard)));
  if (!dialogue.before.open && !corrects) {
    // A side question has put the form aside, and this answers what it had asked.
    const bool answers = form.how >= How::possible && form.arguments.said.contains(draft.awaited);
    // A search for "Ann Lee" is far-fetched, unless a search is what interrupted.
    const Shape* last = dialogue.spec.shape(dialogue.before.shape);
    const bool yields = heard.outcome == Understanding::Outcome::shape &&
                        search_argument(*dialogue.spec.shape(heard.best)) &&
                        !(last && search_argument(*last)) &&
                        !sounds_like_request(dialogue.in_english());
    return answers && !chats && (!placed || yields || heard.best == draft.shape)
               ? std::optional(carry_on(dialogue, draft, form.arguments))
               : std::nullopt;
  }
  const bool may_answer = (form.how == How::possible && !chats &&
                           (!placed || !sounds_like_request(dialogue.in_english()) ||
                            lacks_own_row(dialogue, heard))) ||
                          (form.how == How::amends && !stands_apart(dialogue, heard, draft)) ||
                          (form.how == How::unlikely && !chats && !placed);
  if (form.how == How::certain || (!dialogue.before.open && corrects) || (may_answer && !negates)) {
    return carry_on(dialogue, draft, with_answers_kept(dialogue, draft, form.arguments));
  }
  // A count for a row that is not there yet is for the one that the form would make.
  Arguments counts;
  for (const Field& field : dialogue.spec.shape(draft.shape)->input) {
    if (field.type.kind == Type::Kind::integer && heard.arguments.said.contains(field.name) &&
        heard.outcome == Understanding::Outcome::shape && lacks_own_row(dialogue, heard) &&
        heard.arguments.unclear.empty()) {
      counts.said.set(field.name, heard.arguments.said[field.name]);
    }
  }
  if (!counts.said.empty()) {
    return carry_on(dialogue, draft, std::move(counts));
  }
  return negates ? std::optional(plan_cancel(dialogue)) : std::nullopt;
}

std::optional<Plan> plan_staying(const Dialogue& dialogue, const Understanding& heard,
                                 std::vector<Offer> guesses) {
  using Doubt = Understanding::Doubt;
  const auto& open = dialogue.before.open;
  const bool is_unplaced = heard.outcome == Understanding::Outcome::ask &&
                           heard.doubt != Doubt::none && heard.doubt != Doubt::negated;
  if (!open || !is_unplaced || sounds_like_request(dialogue.in_english()) ||
      words_of(dialogue.in_english()).size() < 3) {
    return std::nullopt;
  }
  Plan plan = carry_on(dialogue, *open);
  if (auto* visit = std::get_if<Visit>(&plan)) {
    visit->notice = dialogue.spec.message("dialogue.nothing_to_change");
    visit->footnotes.offers = std::move(guesses);
  }
  return plan;
}

void keep_waiting_items(const Dialogue& dialogue, Visit& visit) {
  const auto& open = dialogue.before.open;
  const Field* subject = subject_of(*visit.shape);
  if (!open || !subject || visit.shape->effect != Effect::write ||
      open->shape != visit.shape->name || open->id == visit.draft.id) {
    return;
  }
  std::vector<ShapeRequest> waiting = open->agenda;
  const size_t corrected = std::erase_if(waiting, [&](const ShapeRequest& one) {
    return one.shape == open->shape &&
           one.arguments.said[subject->name] == visit.arguments.said[subject->name];
  });
  if (corrected > 0 || adds_to_the_last(dialogue.in_english())) {
    waiting.insert(waiting.begin(), {open->shape, {open->args}});
  }
  std::ranges::move(waiting, std::back_inserter(visit.draft.agenda));
}

FormClaim form_claim(const Dialogue& dialogue, const FormAnswer& form) {
  using How = FormAnswer::How;
  const Draft* draft = dialogue.before.form_at_hand();
  if (!draft || form.how < How::amends) {
    return FormClaim::none;
  }
  const Field* awaited = named(dialogue.spec.shape(draft->shape)->input, draft->awaited);
  const bool takes_message = dialogue.before.open && awaited &&
                             awaited->type.kind == Type::Kind::text &&
                             form.arguments.said.contains(awaited->name);
  return (form.how == How::certain && !trim(dialogue.in_english()).ends_with('?')) || takes_message
             ? FormClaim::strong
             : FormClaim::weak;
}

}  // namespace decant
