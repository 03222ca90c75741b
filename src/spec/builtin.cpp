#include "spec/builtin.hpp"

#include "base/text.hpp"

namespace decant {

std::optional<EntityCall> entity_call(const Spec& spec, std::string_view name) {
  const size_t dot = name.find('.');
  const Entity* entity = dot == std::string_view::npos ? nullptr : spec.entity(name.substr(0, dot));
  const auto operation = std::ranges::find(kOperationNames, name.substr(dot + 1));
  if (!entity || operation == kOperationNames.end()) {
    return std::nullopt;
  }
  return EntityCall{entity,
                    static_cast<EntityCall::Operation>(operation - kOperationNames.begin())};
}

std::string bound_argument(const Field& field, bool upper) {
  return field.type.is_numeric() ? (upper ? "max" : "min") + capitalise(field.name)
                                 : field.name + (upper ? "Until" : "From");
}

Strings searched_fields(const Entity& entity, const Shape& list) {
  using enum Type::Kind;
  Strings names(list.columns.contains("id") ? 1 : 0, "id");
  for (const Field& field : entity.fields) {
    const bool is_worded = has(std::array{string, text, email, choice}, field.type.kind) ||
                           (has(list.reads, field.type.entity) && !field.type.list);
    const bool is_number =
        field.type.kind == integer && (field.type.is_generated() || field.name == entity.title ||
                                       has(entity.unique, Strings{field.name}));
    if (has(list.managed->shown, field.name) && (is_worded || is_number)) {
      names.push_back(field.name);
    }
  }
  return names;
}

bool can_sign_in(const Spec& spec) {
  return std::ranges::any_of(spec.shapes, [&](const Shape& shape) {
    return std::ranges::count(shape.plan, "identity.signIn", &Step::call) > 0 &&
           shape.allows(spec.newcomer());
  });
}

std::string disowning_name(std::string_view entity) {
  return "disown" + capitalise(entity);
}

static Reach widest_reach(const Spec& spec, const Shape& shape, bool of_references) {
  Reach reach = shape.reach;
  for (const Step& step : shape.plan) {
    const Call* call = spec.call(step.call);
    if (step.uses_reference || !of_references) {
      reach.across |= step.reach.across || (call && call->reach.across);
      reach.hidden |= step.reach.hidden || (call && call->reach.hidden);
    }
  }
  return reach;
}

Reach reach_of_references(const Spec& spec, const Shape& shape) {
  return widest_reach(spec, shape, true);
}

Reach reach_of_steps(const Spec& spec, const Shape& shape) {
  return widest_reach(spec, shape, false);
}

const Field* field_at(const Spec& spec, const Entity& entity, std::string_view path) {
  static const Field id{.name = "id", .type = {Type::Kind::id}, .label = "Id"};
  const size_t dot = path.find('.');
  if (dot == std::string_view::npos) {
    return path == "id" ? &id : named(entity.fields, path);
  }
  const Entity* child = spec.entity(path.substr(0, dot));
  const std::string_view name = path.substr(dot + 1);
  const bool linked = child && child->link_to(entity.name);
  return linked && name.find('.') == std::string_view::npos ? field_at(spec, *child, name)
                                                            : nullptr;
}

}  // namespace decant
