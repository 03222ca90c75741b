#include "spec/field_path.hpp"

#include "base/text.hpp"

namespace decant {

FieldPath follow_field_path(const Spec& spec, const Entity& entity, std::string_view path) {
  FieldPath found{.holder = &entity};
  if (const size_t dot = path.find('.'); dot != std::string_view::npos) {
    found.reference = named(entity.fields, path.substr(0, dot));
    const bool single = found.reference && !found.reference->type.list &&
                        found.reference->from.kind == Derivation::Kind::none;
    found.holder = single ? spec.entity(found.reference->type.entity) : nullptr;
    path.remove_prefix(dot + 1);
  }
  const Field* field = found.holder ? named(found.holder->fields, path) : nullptr;
  found.field = field && field->from.kind == Derivation::Kind::none ? field : nullptr;
  return found;
}

}  // namespace decant
