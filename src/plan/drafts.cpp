#include "plan/drafts.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/answer_size.hpp"
#include "trail/tokens.hpp"

namespace decant {

namespace {

constexpr size_t kMostPaused = 3;
/// More than a long note, so that one which is a little too long can still be shortened.
constexpr size_t kMostRefusedCharacters = 2500;
constexpr size_t kMostRefusedBrackets = 16;

const Draft* draft_carried_on(const Context& before, const Shape& shape,
                              const Arguments& arguments) {
  const Draft* begun = before.draft_of(shape.name);
  if (!begun || !is_quick(shape)) {
    return begun;
  }
  const std::string& subject = subject_of(shape)->name;
  const Value& now = arguments.said[subject];
  const Value& then = begun->args[subject];
  const bool names_one =
      now.truthy() || std::ranges::count(arguments.unclear, subject, &Unclear::argument) > 0;
  const bool is_open = before.open && begun == &*before.open;
  // An edit that names its row and its values is no answer to "Which one?".
  const bool is_whole_edit = shape.managed && arguments.said.size() > 1;
  return names_one && (then.truthy() || is_whole_edit) && (!is_open || now != then) ? nullptr
                                                                                    : begun;
}

}  // namespace

const Field* subject_of(const Shape& shape) {
  const Field* first =
      shape.input.empty() || shape.is(Managed::Verb::add) ? nullptr : shape.input.data();
  return first && first->type.kind == Type::Kind::reference && first->type.required() ? first
                                                                                      : nullptr;
}

bool is_quick(const Shape& shape) {
  const auto is_needed = [](const Field& field) { return field.type.required(); };
  return subject_of(shape) && std::ranges::count_if(shape.input, is_needed) <= 2;
}

bool runs_call(const Shape& shape, std::string_view call) {
  return std::ranges::count(shape.plan, call, &Step::call) > 0;
}

const Shape* sign_in_shape(const Spec& spec) {
  const auto found = std::ranges::find_if(
      spec.shapes, [](const Shape& shape) { return runs_call(shape, "identity.signIn"); });
  return found == spec.shapes.end() ? nullptr : &*found;
}

Draft draft_for(const Dialogue& dialogue, const Shape& shape, const Arguments& arguments) {
  const Draft* begun = draft_carried_on(dialogue.before, shape, arguments);
  Draft draft = begun ? *begun : Draft{shape.name};
  if (draft.id.empty()) {
    draft.id = draft_begun_in(dialogue.turn);
  }
  const Visitor& visitor = dialogue.identity.visitor;
  for (const Field& field : shape.input) {
    if (begun || !field.remember) {
      continue;
    }
    if (visitor.known[field.name].truthy()) {
      draft.args.set(field.name, visitor.known[field.name]);
    } else if (field.type.kind == Type::Kind::email && !visitor.email.empty()) {
      draft.args.set(field.name, visitor.email);
    }
  }
  return draft;
}

void carry_drafts(const Dialogue& dialogue, std::string_view shape, Context& context) {
  for (const Draft& draft : dialogue.before.paused) {
    const Shape& begun = *dialogue.spec.shape(draft.shape);
    if (draft.shape != shape && !is_quick(begun) && dialogue.may_use(begun)) {
      context.paused.push_back(draft);
    }
  }
  if (const auto& open = dialogue.before.open; open && open->shape != shape) {
    const Shape& begun = *dialogue.spec.shape(open->shape);
    if (dialogue.may_use(begun) && (shape.empty() || begun.effect == Effect::write)) {
      context.paused.push_back(*open);
      context.offered = true;
    }
  }
  if (context.paused.size() > kMostPaused) {
    context.paused.erase(context.paused.begin());
  }
}

void keep_unsent(Dialogue& dialogue, const Input::Pick& unsent) {
  const Shape& shape = *dialogue.spec.shape(unsent.shape);
  Draft* draft = dialogue.before.draft_of(shape.name);
  // A sign-in code is never stored.
  if (draft && &shape != sign_in_shape(dialogue.spec)) {
    draft->args.merge(storable(shape, unsent.args, dialogue.spec.business.locale));
    if (draft->args[draft->awaited].truthy()) {
      draft->awaited.clear();
    }
  }
}

Value cut_short(const Value& refused) {
  if (refused.is<std::string>()) {
    return shorten(refused.text(), kMostRefusedCharacters);
  }
  const std::string json = to_json(refused);
  const size_t brackets = std::ranges::count_if(json, [](char c) { return c == '[' || c == '{'; });
  const bool small = json.size() <= kMostRefusedCharacters && brackets <= kMostRefusedBrackets;
  return small ? refused : Value(shorten(json, kMostRefusedCharacters));
}

Record storable(const Shape& shape, const Record& answers, const Locale& locale) {
  Record kept;
  for (const Field& field : shape.input) {
    if (const Value* given = answers.find(field.name)) {
      const Result<> fits = check_answer_size(field, *given, false);
      const Result<Value> valid = fits ? coerce(field, *given, locale) : fits.error();
      const Value cut = valid ? *valid : cut_short(*given);
      // A part of an answer must never pass for the whole.
      if (valid || cut == *given || !check_answer_size(field, cut, false) ||
          !coerce(field, cut, locale)) {
        kept.set(field.name, cut);
      }
    }
  }
  return kept;
}

}  // namespace decant
