#include "plan/focus.hpp"

#include "base/text.hpp"
#include "plan/drafts.hpp"

namespace decant {

namespace {

constexpr size_t kMostInFocus = 12;

/// Dates carry over by their type, since shapes name them differently. The rest carry by name.
std::string wish_key(const Shape& shape, const Field& field) {
  using Kind = Type::Kind;
  const Kind kind = field.type.kind;
  if (field.hidden || field.type.list || !field.facet.empty() ||
      !has(std::array{Kind::date, Kind::daterange, Kind::time, Kind::integer, Kind::choice},
           kind)) {
    return {};
  }
  const auto is_alike = [&](const Field& other) { return other.type.kind == kind; };
  const bool by_type = kind != Kind::integer && kind != Kind::choice &&
                       std::ranges::count_if(shape.input, is_alike) == 1;
  return by_type ? "_" + type_name(field.type) : field.name;
}

bool is_wordy(const Field& field) {
  return field.remember || has(std::array{Type::Kind::text, Type::Kind::json}, field.type.kind);
}

/// A write that gives one field of the row that value, if the spec has one.
std::optional<ShapeRequest> setting(const Spec& spec, const Value& row, const std::string& name,
                                    const Value& value) {
  for (const Shape& write : spec.shapes) {
    const Field* subject = subject_of(write);
    const Field* argument = named(write.input, name);
    if (subject && argument && !write.managed && subject->type.entity == row["_entity"].text() &&
        field_changed_by(spec, write, *argument)) {
      return ShapeRequest{write.name, {{{subject->name, row["id"]}, {name, value}}}};
    }
  }
  return std::nullopt;
}

}  // namespace

void note_focus(Context& context, const Shape& shape, const Record& args, bool written) {
  // Its other arguments are a table's filters or a row's fields, which no later request takes over.
  if (shape.managed) {
    if (const std::string key = managed_focus(shape.managed->entity); args["id"].truthy()) {
      context.focus.erase(key);
      context.focus.set(key, args["id"]);
    }
    return;
  }
  for (const Field& field : shape.input) {
    const Value& value = args[field.name];
    if (value.is_null() || value == field.type.fallback || is_wordy(field) ||
        field.name == "page") {
      continue;
    }
    context.focus.erase(field.name);
    context.focus.set(field.name, value);
    if (const std::string key = wish_key(shape, field); written) {
      context.wishes.erase(key);
    } else if (!key.empty() && shape.effect == Effect::read) {
      context.wishes.set(key, value);
    }
  }
  while (context.focus.size() > kMostInFocus) {
    context.focus.erase(std::string(context.focus.begin()->first));
  }
}

void take_wishes(const Dialogue& dialogue, const Shape& shape, Draft& draft, const Record& said) {
  const Field* subject = subject_of(shape);
  if (shape.managed || dialogue.before.draft_of(shape.name) ||
      (subject && dialogue.spec.entity(subject->type.entity)->owned)) {
    return;
  }
  const Draft* other = dialogue.before.form_at_hand();
  const bool is_of_same_row = other && subject && shape.effect == Effect::write &&
                              said[subject->name].truthy() &&
                              other->args[subject->name] == said[subject->name];
  other = is_of_same_row ? other : nullptr;
  for (const Field& field : shape.input) {
    const Value& wish = dialogue.before.wishes[wish_key(shape, field)];
    // "Just book it", of a hold that awaits a yes, is for the hold's days and party.
    if (other && field.type.required() && field.type.entity.empty() && !said.contains(field.name) &&
        other->args.contains(field.name) &&
        coerce(field, other->args[field.name], dialogue.spec.business.locale)) {
      draft.args.set(field.name, other->args[field.name]);
      continue;
    }
    const bool takes = field.type.required() || (field.type.kind != Type::Kind::choice &&
                                                 (subject || shape.effect == Effect::write));
    if (takes && !wish.is_null() && !said.contains(field.name) &&
        coerce(field, wish, dialogue.spec.business.locale)) {
      draft.args.set(field.name, wish);
    }
  }
}

const Field* field_changed_by(const Spec& spec, const Shape& write, const Field& argument) {
  const Field* subject = subject_of(write);
  if (!subject || &argument == subject || write.effect != Effect::write ||
      !has(write.writes, subject->type.entity)) {
    return nullptr;
  }
  const Entity& entity = *spec.entity(subject->type.entity);
  const Field* field = named(entity.fields, argument.name);
  const bool updates = write.managed ? write.is(Managed::Verb::edit)
                                     : entity.owned || runs_call(write, entity.name + ".update");
  return updates && field && type_name(field->type) == type_name(argument.type) ? field : nullptr;
}

std::optional<ShapeRequest> undo_of(const Spec& spec, const Shape& write, const Record& scope,
                                    const Value& answer) {
  const Field* subject = subject_of(write);
  const std::string& made = answer["_entity"].text();
  for (const Shape& other : spec.shapes) {
    if (write.is(Managed::Verb::add) && other.is(Managed::Verb::remove) &&
        other.area == write.area && other.managed->entity == made) {
      return ShapeRequest{other.name, {{{"id", answer["id"]}}}};
    }
  }
  if (!write.managed && !made.empty() && (!subject || subject->type.entity != made)) {
    // It added to the count of a row that was there. The way back is to set the count again.
    for (const Field& field : write.input) {
      const int64_t before = answer[field.name].integer() - scope[field.name].integer();
      if (field.type.kind == Type::Kind::integer && scope[field.name].truthy() && before > 0) {
        return setting(spec, answer, field.name, before);
      }
    }
    // It made a row. The way back is the one write that needs nothing but such a row.
    std::optional<ShapeRequest> found;
    for (const Shape& other : spec.shapes) {
      const Field* taken = subject_of(other);
      const auto is_more = [&](const Field& field) {
        return &field != taken && (field.type.required() || field_changed_by(spec, other, field));
      };
      if (!found && other.effect == Effect::write && other.classify && other.area == write.area &&
          taken && taken->type.entity == made && std::ranges::none_of(other.input, is_more)) {
        found = ShapeRequest{other.name, {{{taken->name, answer["id"]}}}};
      }
    }
    return found;
  }
  Record before;
  for (const Field& field : write.input) {
    const bool was_given =
        write.managed ? scope.contains(field.name) : !scope[field.name].is_null();
    if (field_changed_by(spec, write, field) && was_given) {
      before.set(field.name, scope[subject->name][field.name]);
    }
  }
  if (before.empty()) {
    return std::nullopt;
  }
  before.set(subject->name, scope[subject->name]["id"]);
  return ShapeRequest{write.name, {before}};
}

}  // namespace decant
