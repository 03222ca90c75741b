#include "resolve/current.hpp"

#include "base/text.hpp"
#include "resolve/references.hpp"
#include "search/terms.hpp"

namespace decant {

namespace {

const Field* like_named(const Entity& entity, const Field& argument) {
  const Strings keys = keys_of(join(wordings_of(argument), " "));
  const Field* found = nullptr;
  for (const Field& field : entity.fields) {
    const bool is_alike = field.type.kind == argument.type.kind && !field.type.list &&
                          has(keys, join(keys_of(name_as_words(field.name)), " "));
    if (is_alike && (!found || field.name == argument.name)) {
      found = &field;
    }
  }
  return found;
}

/// For a sum, the one that the row is shown with counts as its only one.
const Field* like_typed(const Entity& entity, const Field& argument) {
  const auto kind = [](const Field& field) { return field.type.kind; };
  if (std::ranges::count(entity.fields, argument.type.kind, kind) == 1) {
    return &*std::ranges::find(entity.fields, argument.type.kind, kind);
  }
  return argument.type.kind == Type::Kind::money
             ? named(entity.fields, entity.show["amount"].text())
             : nullptr;
}

/// Whether the words go on with the open draft, and do not turn to another row.
bool continues_draft(const Binding& binding) {
  const Situation& situation = binding.sources.situation;
  return situation.draft_shape == binding.shape.name &&
         std::ranges::all_of(binding.shape.input, [&](const Field& field) {
           const Value& said = binding.out.said[field.name];
           return !field.type.required() || field.type.entity.empty() || said.is_null() ||
                  said == situation.draft_args[field.name];
         });
}

}  // namespace

Result<std::vector<Subject>> subjects_of(const Binding& binding) {
  const Reach reach = reach_of_references(binding.sources.spec, binding.shape);
  std::vector<Subject> subjects;
  for (const Field& field : binding.shape.input) {
    Subject subject{binding.sources.spec.entity(field.type.entity)};
    if (!subject.entity || !binding.is_write()) {
      continue;
    }
    const Field* parent = parent_of(binding, field);
    if (const Value& id = binding.value_of(field); id.is<std::string>()) {
      subject.rows = TRY(binding.sources.rows(*subject.entity, reach).list({{{"id", id}}}));
    } else if (parent && binding.value_of(*parent).truthy()) {
      const Field& link = *subject.entity->link_to(parent->type.entity);
      subject.rows = TRY(children_fitting(binding, field, link, binding.value_of(*parent), reach));
    }
    if (!subject.rows.empty()) {
      subjects.insert(parent ? subjects.begin() : subjects.end(), std::move(subject));
    }
  }
  return subjects;
}

Result<Value> current_value(const Binding& binding, const Field& field) {
  const Value& drafted = binding.sources.situation.draft_args[field.name];
  if (!binding.known[field.name].is_null()) {
    return binding.known[field.name];
  }
  if (!drafted.is_null() && continues_draft(binding)) {
    return drafted;
  }
  return stored_value(binding, field);
}

Result<Value> stored_value(const Binding& binding, const Field& field) {
  const std::vector<Subject> subjects = TRY(subjects_of(binding));
  for (const auto& match : {like_named, like_typed}) {
    for (const auto& [entity, rows] : subjects) {
      const Field* stored = match(*entity, field);
      // A shape that cannot write the row makes something new, and only refers to it.
      if (stored && has(binding.shape.writes, entity->name)) {
        const Value& value = rows[0][stored->name];
        const auto agrees = [&](const Record& row) { return row[stored->name] == value; };
        return std::ranges::all_of(rows, agrees) ? value : Value();
      }
    }
  }
  return Value();
}

Result<Value> recalled_value(const Binding& binding, const Field& field) {
  const Situation& situation = binding.sources.situation;
  const Value current = TRY(current_value(binding, field));
  const Value& asked = situation.last_args[field.name];
  return !current.is_null() ? current : !asked.is_null() ? asked : situation.focus[field.name];
}

}  // namespace decant
