// Going to a shape: the guard, the draft, and then the stage that suits it.
#include <fmt/core.h>

#include "base/text.hpp"
#include "engine/chips.hpp"
#include "engine/stages.hpp"

namespace decant {

namespace {

/// The draft that this visit carries on, or else a new one with what is known of the visitor.
/// A quick one starts anew if another subject is named, or one is named after it was left.
Draft draft_for(const Scene& scene, const Shape& shape, const Arguments& arguments) {
  const Draft* begun = scene.before.draft_of(shape.name);
  if (const Field* subject = subject_of(shape); begun && is_quick(shape)) {
    const Value& now = arguments.said[subject->name];
    const Value& then = begun->args[subject->name];
    const bool names_one = now.truthy() || std::ranges::count(arguments.unclear, subject->name,
                                                              &Unclear::argument) > 0;
    const bool is_open = scene.before.open && begun == &*scene.before.open;
    if (names_one && then.truthy() && (!is_open || now != then)) {
      begun = nullptr;
    }
  }
  if (begun) {
    return *begun;
  }
  Draft draft{shape.name};
  const Visitor& visitor = scene.identity.visitor;
  for (const Field& field : shape.input) {
    if (field.remember && visitor.known[field.name].truthy()) {
      draft.args.set(field.name, visitor.known[field.name]);
    } else if (field.remember && field.type.kind == Type::Kind::email && !visitor.email.empty()) {
      draft.args.set(field.name, visitor.email);
    }
  }
  return draft;
}

/// "Change that to 3" needs no more words when the visitor has only one such row.
Result<Record> with_only_row(Filler& filler, const Spec& spec, const Shape& shape,
                             const Draft& draft, const Arguments& arguments) {
  Record changes = arguments.said;
  const Field* subject = subject_of(shape);
  if (subject && spec.entity(subject->type.entity)->owned && arguments.unclear.empty() &&
      !changes.contains(subject->name) && !draft.args.contains(subject->name)) {
    const auto options = TRY(filler.options_for(*subject, {}));
    if (options.size() == 1) {
      changes.set(subject->name, options[0].value);
    }
  }
  return changes;
}

/// Asking which of the visitor's rows they mean would be a dead end if they have none.
Task<bool> lacks_subject(const Scene& scene, const Shape& shape, const Filling& filling) {
  const Field* subject = subject_of(shape);
  if (!subject || !scene.spec().entity(subject->type.entity)->owned ||
      !has(filling.missing, subject->name) || !filling.draft.errors.empty()) {
    co_return false;
  }
  co_return co_await read<bool>(scene, [&](Connection& connection) {
    return Filler(connection, scene.spec(), scene.identity, shape).has_no_row_for(*subject);
  });
}

Poured pour_no_subject(const Scene& scene, const Field& subject) {
  Doubt doubt{fmt::format("There is no {} here yet.", lower(subject.label)),
              fmt::format("the visitor has no {}", subject.type.entity)};
  const Shape* sign_in = sign_in_shape(scene.spec());
  if (sign_in && scene.identity.visitor.email.empty() &&
      !scene.spec().entity(subject.type.entity)->claim.empty()) {
    doubt.text += " To find one from another device, sign in with its email.";
    doubt.chips.push_back(chip_for(scene.spec(), *sign_in));
  }
  return pour_ask(scene, std::move(doubt));
}

/// An unclear reference is put back to the visitor, with the rest of what they said kept.
Task<Poured> ask_which(const Scene& scene, const Shape& shape, Filling filling, Unclear unclear) {
  const Field& field = *named(shape.input, unclear.argument);
  const auto options = co_await read<std::vector<Form::Option>>(scene, [&](Connection& connection) {
    Filler filler(connection, scene.spec(), scene.identity, shape);
    return filler.options_among(field, unclear.candidates);
  });
  filling.draft.args.erase(field.name);
  Doubt doubt{.text = unclear.off_screen ? "There are not that many here. Which one do you mean?"
                      : options.empty()  ? fmt::format("I could not find “{}”.", unclear.words)
                                         : "Which one do you mean?",
              .reason = fmt::format("“{}” does not name one {}", unclear.words, field.type.entity),
              .unmet = options.empty() && !unclear.off_screen};
  Listed offered{"", field.type.entity};
  for (const Form::Option& option : options) {
    Record args = filling.draft.args;
    args.set(field.name, option.value);
    doubt.chips.push_back({option.label, shape.name, args, "", shape.effect == Effect::write});
    offered.ids.push_back(option.value.text());
  }

  Poured poured = pour_ask(scene, std::move(doubt));
  poured.reply.pour.phrase = shape.label;
  poured.reply.args = filling.draft.args;
  std::erase_if(poured.context.paused, [&](const Draft& d) { return d.shape == shape.name; });
  poured.revoked.push_back(std::exchange(filling.draft.token, ""));
  if (!options.empty()) {
    filling.draft.awaited = field.name;
    poured.context.open = filling.draft;
    poured.context.screen = {offered};
  }
  co_return poured;
}

}  // namespace

Task<Poured> visit_shape(Scene& scene, Visit visit) {
  const Shape& shape = *scene.spec().shape(visit.shape);
  const Arguments& arguments = visit.arguments;
  if (!scene.may_use(shape)) {
    co_return pour_gate(scene, shape, arguments.said);
  }
  if (runs_call(shape, "identity.signOut")) {
    co_return co_await visit_sign_out(scene);
  }

  Draft draft = draft_for(scene, shape, arguments);
  draft.more.insert(draft.more.end(), arguments.more.begin(), arguments.more.end());
  Filling filling = co_await read<Filling>(scene, [&](Connection& connection) -> Result<Filling> {
    Filler filler(connection, scene.spec(), scene.identity, shape);
    const Result<Record> changes = with_only_row(filler, scene.spec(), shape, draft, arguments);
    return changes ? filler.fill(draft, *changes) : changes.error();
  });

  if (runs_call(shape, "identity.signIn")) {
    co_return co_await visit_sign_in(scene, shape, std::move(filling));
  }
  if (!arguments.unclear.empty()) {
    co_return co_await ask_which(scene, shape, std::move(filling), arguments.unclear[0]);
  }
  if (const bool lacks = co_await lacks_subject(scene, shape, filling); lacks) {
    co_return pour_no_subject(scene, *subject_of(shape));
  }
  if (shape.effect == Effect::read && filling.complete()) {
    if (auto poured = co_await answer(scene, shape, filling, draft.args)) {
      co_return *std::move(poured);
    }
  }
  co_return co_await propose(scene, shape, std::move(filling), draft.args, visit.notice);
}

}  // namespace decant
