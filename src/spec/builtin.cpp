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

bool can_sign_in(const Spec& spec) {
  return std::ranges::any_of(spec.shapes, [&](const Shape& shape) {
    return std::ranges::count(shape.plan, "identity.signIn", &Step::call) > 0 &&
           shape.allows(spec.newcomer());
  });
}

std::string disowning_name(std::string_view entity) {
  return "disown" + capitalise(entity);
}

Reach reach_of_references(const Spec& spec, const Shape& shape) {
  Reach reach;
  for (const Step& step : shape.plan) {
    const Call* call = spec.call(step.call);
    reach.across |= step.uses_reference && (step.reach.across || (call && call->reach.across));
    reach.hidden |= step.uses_reference && (step.reach.hidden || (call && call->reach.hidden));
  }
  return reach;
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
