#include "plan/sentence.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "interpret/common.hpp"
#include "language/messages.hpp"
#include "language/sentence.hpp"
#include "language/word_list.hpp"
#include "language/words.hpp"
#include "plan/drafts.hpp"
#include "plan/in_form.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

Remark doubt_about(const Dialogue& dialogue, const Understanding& heard) {
  Remark remark = doubt(dialogue.spec, dialogue.spec.message("dialogue.not_understood"),
                        "no shape is near enough");
  remark.unmet = true;
  if (heard.doubt == Understanding::Doubt::negated) {
    return doubt(dialogue.spec, dialogue.spec.message("dialogue.negated"), "the verb was negated");
  }
  if (heard.doubt == Understanding::Doubt::unsupported) {
    remark.text = dialogue.spec.message("dialogue.unsupported");
    remark.reason = "it is listed as unsupported";
    if (const Shape* person = dialogue.spec.shape(dialogue.spec.person);
        person && dialogue.may_use(*person)) {
      remark.offers.push_back({person, {}});
    }
    return remark;
  }
  if (heard.doubt == Understanding::Doubt::close) {
    remark.text = dialogue.spec.message("dialogue.which_request");
    remark.reason = fmt::format("{} is too close to call", heard.best);
  }
  for (const ShapeRequest& guess : heard.guesses) {
    remark.offers.push_back({dialogue.spec.shape(guess.shape), guess.arguments.said});
  }
  return remark;
}

Plan plan_undo(const Dialogue& dialogue) {
  const Context& before = dialogue.before;
  if (before.open || dialogue.finished) {
    return plan_cancel(dialogue);
  }
  if (before.undo && dialogue.may_use(*dialogue.spec.shape(before.undo->shape))) {
    return plan_requests(dialogue, {*before.undo});
  }
  return doubt(dialogue.spec, dialogue.spec.message("dialogue.no_undo"),
               "no write of this area reverses the last one");
}

std::optional<Plan> plan_move(const Dialogue& dialogue, Move move) {
  const auto& open = dialogue.before.open;
  // Small talk leaves an open form where it is.
  const auto chat = [&](const std::string& heading, const std::string& text,
                        const std::string& in_form) -> Plan {
    if (!open) {
      return Remark{.phrase = heading, .text = text};
    }
    Plan plan = carry_on(dialogue, *open);
    if (auto* visit = std::get_if<Visit>(&plan)) {
      visit->notice = in_form;
    }
    return plan;
  };
  switch (move) {
    case Move::greeting:
      return Remark{.phrase = dialogue.spec.message("dialogue.hello_heading"),
                    .text = dialogue.spec.message("dialogue.hello")};
    case Move::thanks:
      return chat(dialogue.spec.message("dialogue.thanked_heading"),
                  dialogue.spec.message("dialogue.thanked"),
                  dialogue.spec.message("dialogue.thanked_in_form"));
    case Move::farewell:
      return Remark{.phrase = dialogue.spec.message("dialogue.goodbye_heading"),
                    .text = dialogue.spec.message("dialogue.goodbye")};
    case Move::remark:
      return chat(dialogue.spec.message("dialogue.remarked_heading"),
                  dialogue.spec.message("dialogue.remarked"),
                  dialogue.spec.message("dialogue.remarked_in_form"));
    case Move::hesitation:
      return chat(dialogue.spec.message("dialogue.waiting_heading"),
                  dialogue.spec.message("dialogue.waiting"),
                  dialogue.spec.message("dialogue.waiting"));
    case Move::something_else:
      return open ? plan_cancel(dialogue)
                  : Remark{.phrase = dialogue.spec.message("dialogue.again"),
                           .text = dialogue.spec.message("dialogue.instead")};
    case Move::undo:
      return plan_undo(dialogue);
    case Move::leave:
      return plan_cancel(dialogue);
    case Move::none:
      break;
  }
  return std::nullopt;
}

/// "Take the second one" keeps what the question on screen said of dates and numbers, as that row's
/// chip would. After a write, only what would otherwise have to be asked again is kept.
void keep_from_screen(const Context& before, const Shape& shape, Record& said) {
  const bool picks_a_row = std::ranges::any_of(before.screen, [&](const Listed& listed) {
    return std::ranges::any_of(shape.input, [&](const Field& field) {
      return field.type.entity == listed.entity && has(listed.ids, said[field.name].text());
    });
  });
  if (!picks_a_row || shape.managed || before.open || before.draft_of(shape.name)) {
    return;
  }
  for (const Field& field : shape.input) {
    const bool is_plain =
        field.type.entity.empty() && field.facet.empty() && field.searches.empty() && !field.hidden;
    if (is_plain && (!before.shape.empty() || field.type.required()) &&
        !said.contains(field.name) && before.args.contains(field.name)) {
      said.set(field.name, before.args[field.name]);
    }
  }
}

/// Adds what the words took for granted: the question that they refine, or what is on screen.
void complete(const Dialogue& dialogue, ShapeRequest& request) {
  Record& said = request.arguments.said;
  if (request.arguments.refines) {
    Record whole = dialogue.before.args;
    whole.erase("page");
    whole.merge(said);
    said = std::move(whole);
  } else {
    keep_from_screen(dialogue.before, *dialogue.spec.shape(request.shape), said);
  }
}

Footnotes footnotes_for(const Locale& locale, const Understanding& heard, Footnotes footnotes) {
  for (const std::string& clause : heard.unanswered) {
    footnotes.texts.push_back(message(locale, "dialogue.unanswered", {{"words", clause}}));
  }
  footnotes.answers = heard.answers;
  return footnotes;
}

Plan plan_heard(const Dialogue& dialogue, const Understanding& heard,
                std::vector<ShapeRequest> requests) {
  for (ShapeRequest& request : requests) {
    complete(dialogue, request);
  }
  Plan plan = plan_requests(dialogue, std::move(requests));
  if (auto* visit = std::get_if<Visit>(&plan)) {
    keep_waiting_items(dialogue, *visit);
    visit->footnotes =
        footnotes_for(dialogue.spec.business.locale, heard, std::move(visit->footnotes));
  }
  return plan;
}

Plan plan_with_answers(const Dialogue& dialogue, const Understanding& heard) {
  if (!heard.requests.empty()) {
    return plan_heard(dialogue, heard, heard.requests);
  }
  Quote quote{footnotes_for(dialogue.spec.business.locale, heard, {})};
  for (const ShapeRequest& guess : heard.guesses) {
    quote.footnotes.offers.push_back({dialogue.spec.shape(guess.shape), guess.arguments.said});
  }
  return quote;
}

/// Whether the words are those on the button, in any of the application's languages.
bool says_label(const Dialogue& dialogue, const std::string& label) {
  const auto is_said = [&](const std::string& text) {
    std::string said = fold(dialogue.said);
    replace_each(said, fold(text), word_list("assent.yes").entries()[0]);
    return read_assent(said) == Assent::yes;
  };
  return is_said(label) || std::ranges::any_of(dialogue.spec.languages, [&](const Language& one) {
           return is_said(one.locale.translate(label));
         });
}

/// "Yes, book it": a yes, and then the write's own verb with no word that is not on its button.
bool agrees_with_verb(const std::string& text, const Shape& shape, const std::string& label) {
  const Sentence sentence(text);
  const Strings own = words_of(label);
  for (size_t at = 1; at < sentence.size(); ++at) {
    const bool is_verb = sentence[at] == verb_of(shape) ||
                         (has(own, sentence[at]) &&
                          (sentence[at] == own[0] || sentence.is(at, word_list("common.verbs"))));
    if (!is_verb) {
      continue;
    }
    const size_t from = at - sentence.phrase_before(at, word_list("assent.before_verb"));
    size_t to = at + 1;
    while (to < sentence.size() &&
           (has(own, sentence[to]) || sentence.is(to, word_list("assent.after_verb")))) {
      ++to;
    }
    const std::string before = text.substr(0, sentence.word(from).begin);
    return read_assent(before) == Assent::yes &&
           read_assent(before + text.substr(sentence.word(to - 1).end)) == Assent::yes;
  }
  return false;
}

/// The hop of the fixed text on screen whose label is that yes or no, if it has one.
std::optional<Plan> answer_by_button(const Dialogue& dialogue, Assent assent) {
  const Shape* shown = dialogue.spec.as_written().shape(dialogue.before.shape);
  if (!shown || !shown->plan.empty()) {
    return std::nullopt;
  }
  for (const Hop& hop : shown->next) {
    if (hop.when.is_null() && !hop.label.empty() && read_assent(hop.label) == assent) {
      const Value args = evaluate(hop.args, dialogue.before.args, dialogue.spec.business.locale);
      return plan_visit(dialogue, *dialogue.spec.shape(hop.shape), {args.record()});
    }
  }
  return std::nullopt;
}

bool confirms_by_name(const Dialogue& dialogue) {
  const auto& open = dialogue.before.open;
  if (!open || open->token.empty()) {
    return false;
  }
  const Shape& shape = *dialogue.spec.as_written().shape(open->shape);
  const std::string& label = shape.confirm.label.empty() ? shape.label : shape.confirm.label;
  return !label.empty() &&
         (says_label(dialogue, label) || agrees_with_verb(dialogue.in_english(), shape, label));
}

}  // namespace

Situation situation_of(const Dialogue& dialogue) {
  const Context& before = dialogue.before;
  const Draft* draft = dialogue.form_in_view();
  return {.persona = dialogue.identity.persona,
          .area = before.area,
          .screen = before.screen,
          .last_shape = before.shape,
          .last_args = before.args,
          .viewer = dialogue.identity.viewer(),
          .now = dialogue.identity.now,
          .focus = before.focus,
          .actions = before.actions,
          .draft_shape = draft ? draft->shape : "",
          .draft_args = draft ? draft->args : Record(),
          .last_write = before.written,
          .language = before.language.empty() ? dialogue.spec.language : before.language};
}

std::optional<Plan> plan_assent(const Dialogue& dialogue, Assent assent) {
  const Context& before = dialogue.before;
  assent = assent == Assent::none && confirms_by_name(dialogue) ? Assent::yes : assent;
  const bool agrees = assent == Assent::yes || assent == Assent::resume;
  if (assent == Assent::none) {
    return std::nullopt;
  }
  if (dialogue.finished) {
    return agrees ? Repeat{dialogue.finished->receipt, dialogue.spec.message("confirm.spent")}
                  : plan_cancel(dialogue);
  }
  if (!before.open) {
    if (auto answer = before.offered ? std::nullopt : answer_by_button(dialogue, assent)) {
      return answer;
    }
    if (!before.paused.empty() && (assent == Assent::resume || (agrees && before.offered))) {
      return carry_on(dialogue, before.paused.back());
    }
    const Entity* shown =
        before.screen.empty() ? nullptr : dialogue.spec.entity(before.screen[0].entity);
    const bool shows_own_row = shown && shown->owned;
    if (assent == Assent::cancel &&
        (!before.written.empty() || shows_own_row ||
         Sentence(dialogue.in_english()).is(0, word_list("requests.placing"))) &&
        before.paused.empty() &&
        Sentence(dialogue.in_english()).says_any(word_list("rows.lone_pronouns"))) {
      return std::nullopt;  // "Cancel it" speaks of what was just made, or is shown.
    }
    if (assent == Assent::cancel || (assent == Assent::no && before.offered)) {
      return Input::Cancel{};
    }
    if (read_move(dialogue.in_english()) != Move::none) {
      return std::nullopt;  // "Ok, thanks" answers nothing.
    }
    return doubt(dialogue.spec, dialogue.spec.message("dialogue.no_question"),
                 "nothing on screen asks for a yes or a no");
  }
  const Draft& open = *before.open;
  const Field* awaited = named(dialogue.spec.shape(open.shape)->input, open.awaited);
  if (awaited && awaited->type.kind == Type::Kind::boolean && assent <= Assent::no) {
    return carry_on(dialogue, open, {{{awaited->name, assent == Assent::yes}}});
  }
  if (assent == Assent::yes && !open.token.empty()) {
    return Input::Confirm{open.token, open.args};
  }
  return agrees ? carry_on(dialogue, open) : Input::Cancel{};
}

Plan plan_sentence(const Dialogue& dialogue, const Understanding& heard, const FormAnswer& form) {
  if (heard.is_late) {
    return doubt(dialogue.spec, dialogue.spec.message("dialogue.busy"),
                 "the budget ran out while the reranker read");
  }
  if (!heard.answers.empty()) {
    return plan_with_answers(dialogue, heard);
  }
  if (auto plan =
          dialogue.before.form_at_hand() ? plan_answer(dialogue, heard, form) : std::nullopt) {
    if (auto* visit = std::get_if<Visit>(&*plan)) {
      keep_waiting_items(dialogue, *visit);
    }
    return *std::move(plan);
  }
  if (auto plan = plan_move(dialogue, heard.move)) {
    return *std::move(plan);
  }
  if (auto plan = plan_staying(dialogue, heard, doubt_about(dialogue, heard).offers)) {
    return *std::move(plan);
  }
  const bool points_nowhere = heard.doubt == Understanding::Doubt::none && !heard.best.empty();
  if (heard.outcome == Understanding::Outcome::ask && !points_nowhere) {
    return doubt_about(dialogue, heard);
  }
  std::vector<ShapeRequest> requests = heard.requests;
  if (requests.empty()) {
    const bool gated = heard.outcome == Understanding::Outcome::gate;
    requests.push_back({gated ? heard.guarded : heard.best, heard.arguments});
  }
  return plan_heard(dialogue, heard, std::move(requests));
}

}  // namespace decant
