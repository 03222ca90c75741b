#include "plan/plan.hpp"

#include "base/text.hpp"
#include "language/messages.hpp"
#include "plan/drafts.hpp"
#include "plan/focus.hpp"

namespace decant {

namespace {

/// Whether a read would answer otherwise once the write is made.
bool depends_on(const Shape& read, const Shape& write) {
  return !read.plan.empty() && std::ranges::any_of(write.writes, [&](const std::string& entity) {
    return has(read.writes, entity);
  });
}

}  // namespace

Remark doubt(const Spec& spec, std::string text, std::string reason) {
  return {Reply::Kind::ask, spec.message("dialogue.again"), std::move(text), std::move(reason)};
}

Plan plan_visit(const Dialogue& dialogue, const Shape& shape, Arguments arguments) {
  if (!dialogue.may_use(shape)) {
    return Gate{&shape, storable(shape, arguments.said, dialogue.spec.business.locale)};
  }
  if (runs_call(shape, "identity.signOut")) {
    return SignOut{};
  }
  Visit visit{&shape, draft_for(dialogue, shape, arguments), std::move(arguments)};
  for (Arguments& item : std::exchange(visit.arguments.more, {})) {
    (shape.effect == Effect::write ? visit.draft.agenda : visit.beside)
        .push_back({shape.name, std::move(item)});
  }
  take_wishes(dialogue, shape, visit.draft, visit.arguments.said);
  if (const Strings& left = visit.arguments.unexplained; !left.empty()) {
    if (shape.effect == Effect::write) {
      visit.notice =
          dialogue.spec.message("dialogue.not_followed", {{"words", join(left, "”, “")}});
    } else {
      visit.footnotes.texts.push_back(
          dialogue.spec.message("dialogue.left_out", {{"words", join(left, "”, “")}}));
    }
  }
  if (dialogue.finished && dialogue.finished->shape == shape.name && !is_quick(shape)) {
    visit.notice = dialogue.spec.message("confirm.second_time");
  }
  return visit;
}

Plan plan_requests(const Dialogue& dialogue, std::vector<ShapeRequest> requests) {
  const auto shape_of = [&](const ShapeRequest& request) -> const Shape& {
    return *dialogue.spec.shape(request.shape);
  };
  const auto is_open = [&](const ShapeRequest& one) { return dialogue.may_use(shape_of(one)); };
  auto lead = std::ranges::find_if(requests, [&](const ShapeRequest& request) {
    return is_open(request) && shape_of(request).effect == Effect::write;
  });
  lead = lead == requests.end() ? std::ranges::find_if(requests, is_open) : lead;
  lead = lead == requests.end() ? requests.begin() : lead;
  Plan plan = plan_visit(dialogue, shape_of(*lead), lead->arguments);
  auto* visit = std::get_if<Visit>(&plan);
  for (auto other = requests.begin(); visit && other != requests.end(); ++other) {
    const Shape& shape = shape_of(*other);
    const bool waits = shape.effect == Effect::write || runs_call(shape, "identity.signOut") ||
                       (other > lead && depends_on(shape, *visit->shape));
    if (other == lead) {
      continue;
    }
    if (waits && visit->shape->effect == Effect::write) {
      visit->draft.agenda.push_back(std::move(*other));
    } else if (is_open(*other)) {
      visit->beside.push_back(std::move(*other));
    } else {
      visit->footnotes.texts.emplace_back(dialogue.spec.message("dialogue.rest_closed"));
    }
  }
  return plan;
}

Plan plan_cancel(const Dialogue& dialogue) {
  if (dialogue.finished) {
    return Repeat{dialogue.finished->receipt, dialogue.spec.message("confirm.spent_cancelled")};
  }
  return Input::Cancel{};
}

Plan plan_input(const Dialogue& dialogue, const Input& input) {
  if (const auto* pick = std::get_if<Input::Pick>(&input.what)) {
    return plan_visit(dialogue, *dialogue.spec.shape(pick->shape), {pick->args});
  }
  if (const auto* confirm = std::get_if<Input::Confirm>(&input.what)) {
    return *confirm;
  }
  return plan_cancel(dialogue);
}

Plan plan_again(const Dialogue& dialogue, const Turn& turn) {
  const Shape* shape = dialogue.spec.shape(turn.shape);
  if (shape && !dialogue.may_use(*shape)) {
    return Gate{shape};
  }
  if (dialogue.finished) {
    return Repeat{dialogue.finished->receipt};
  }
  // What was refused is tried again, so that the reasons change language too.
  if (const auto& open = dialogue.before.open; open && shape &&
                                               shape != sign_in_shape(dialogue.spec) &&
                                               turn.kind == kind_name(Reply::Kind::form) &&
                                               is_in_other_language(turn.context, dialogue.spec)) {
    return plan_visit(dialogue, *shape, {open->rejected});
  }
  // A receipt, a question and a form with its errors stand as they were said.
  const bool proposed = turn.kind == kind_name(Reply::Kind::confirm_write) && dialogue.before.open;
  if (!turn.reply.is_null() && !proposed) {
    return Repeat{turn.id};
  }
  if (!shape) {
    return Remark{.text = dialogue.spec.message("dialogue.gone")};
  }
  return plan_visit(dialogue, *shape, {proposed ? Record() : dialogue.before.args});
}

Plan plan_place(const Dialogue& dialogue, const Shape* shape, const Record& args) {
  if (!shape) {
    return Remark{.phrase = dialogue.spec.business.name,
                  .text = dialogue.spec.message("dialogue.what_next")};
  }
  return plan_visit(dialogue, *shape, {args});
}

}  // namespace decant
