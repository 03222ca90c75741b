#include "spec/spec.hpp"

#include "base/text.hpp"
#include "language/messages.hpp"

namespace decant {

const Field* Entity::link_to(std::string_view parent) const {
  const Field* link = nullptr;
  for (const Field& field : fields) {
    if (field.type.kind == Type::Kind::reference && !field.type.list &&
        field.type.entity == parent) {
      if (link) {
        return nullptr;
      }
      link = &field;
    }
  }
  return link;
}

bool Shape::allows(std::string_view persona) const {
  return has(allow, persona);
}

const Shape* Spec::shape(std::string_view name) const {
  const auto found = shape_index.find(name);
  if (found != shape_index.end()) {
    return &shapes[found->second];
  }
  const Shape* other = area(name);
  return other || name.starts_with('/') ? other : page(name);
}

const Shape* Spec::page(std::string_view name_or_path) const {
  const auto found = page_index.find(name_or_path);
  return found == page_index.end() ? nullptr : &pages[found->second];
}

const Area* Spec::area(std::string_view name) const {
  const auto found = area_index.find(name);
  return found == area_index.end() ? nullptr : &areas[found->second];
}

const Entity* Spec::entity(std::string_view name) const {
  return named(entities, name);
}

const Call* Spec::call(std::string_view name) const {
  return named(calls, name);
}

const Area* Spec::top_area(const Shape& shape) const {
  const Area* top = area(shape.is_area ? shape.name : shape.area);
  while (top && !top->area.empty()) {
    top = area(top->area);
  }
  return top;
}

bool Spec::inside(const Shape& shape, std::string_view area_name) const {
  for (const Shape* around = &shape; around; around = area(around->area)) {
    if (around->name == area_name) {
      return true;
    }
  }
  return false;
}

const std::string& Spec::newcomer() const {
  const VisitorFacts nobody{
      .identity = {{"staff", false}, {"cookie", false}},
      .trail_has = [](std::string_view, std::optional<Millis>) { return false; },
      .owns = [](std::string_view) { return false; }};
  for (const Persona& persona : personas) {
    if (persona.when.holds(nobody)) {
      return persona.name;
    }
  }
  return personas.back().name;
}

const Language* Spec::language_coded(std::string_view code) const {
  const auto found = std::ranges::find(languages, lower(code),
                                       [](const Language& one) { return lower(one.code); });
  return found == languages.end() ? nullptr : &*found;
}

std::string Spec::root_of(std::string_view code) const {
  return code.empty() || code == languages.front().code ? "" : "/" + lower(code);
}

std::string Spec::message(std::string_view name, const Record& values) const {
  return decant::message(business.locale, name, values);
}

}  // namespace decant
