// The parts and chips that lead from one managed shape to the next.
#include "base/text.hpp"
#include "language/messages.hpp"
#include "spec/reading/managed_shapes.hpp"

namespace decant {
namespace {

/// The shape for that verb and entity that is in the same area: the one that was made, or else the
/// author's in its place. Null if there is none.
const Shape* fellow_of(const Spec& spec, const Shape& shape, Managed::Verb verb,
                       const std::string& entity) {
  for (const Shape& other : spec.shapes) {
    if (other.area == shape.area && other.is(verb) && other.managed->entity == entity) {
      return &other;
    }
  }
  const Shape* own = spec.shape(kManagedVerbs[static_cast<size_t>(verb)] + capitalise(entity));
  return own && !own->managed && spec.inside(*own, shape.area) ? own : nullptr;
}

void link_list(const Spec& spec, Shape& table) {
  using enum Managed::Verb;
  const std::string& entity = table.managed->entity;
  if (const Shape* adding = fellow_of(spec, table, add, entity)) {
    Record parents;
    for (const Field& field : adding->input) {
      if (!field.type.entity.empty() && named(table.input, field.name)) {
        parents.set(field.name, "$" + field.name);
      }
    }
    table.next.push_back({adding->name, "", parents});
  }
  if (const Shape* importing = fellow_of(spec, table, import, entity)) {
    table.next.push_back({importing->name, "", Record()});
  }
  for (const Managed::Verb verb : {edit_many, remove_many}) {
    if (const Shape* several = fellow_of(spec, table, verb, entity)) {
      table.bulk.push_back(several->name);
    }
  }
}

/// Its children's tables, as far as there is room, and then what has been done to it.
void link_page(const Spec& spec, Shape& page) {
  const std::string& entity = page.managed->entity;
  for (const Entity& child : spec.entities) {
    const Field* link = child.link_to(entity);
    const Shape* list = link ? fellow_of(spec, page, Managed::Verb::list, child.name) : nullptr;
    if (!list || !named(list->input, link->name)) {
      continue;
    }
    const Record with{{link->name, "$id"}};
    if (page.compose.size() + 2 < kMaxParts) {
      page.compose.push_back({list->name, with});
    } else {
      page.next.push_back({list->name, "", with});
    }
  }
  if (const Shape* history = fellow_of(spec, page, Managed::Verb::history, entity)) {
    page.compose.push_back({history->name});
  }
}

void link_write(const Spec& spec, Shape& write) {
  using enum Managed::Verb;
  const Shape* page = fellow_of(spec, write, show, write.managed->entity);
  if (page && !page->input.empty() && (write.is(add) || write.is(edit))) {
    write.next.push_back({page->name, "", Record{{page->input[0].name, "$answer.id"}}});
  }
  if (write.is(add)) {
    Record parents;
    for (const Field& field : write.input) {
      if (!field.type.entity.empty() && field.type.required()) {
        parents.set(field.name, "$" + field.name);
      }
    }
    write.next.push_back({write.name, message(Locale(), "manage.another"), parents});
  }
}

}  // namespace

void link_managed(Spec& spec) {
  for (Shape& shape : spec.shapes) {
    if (!shape.managed) {
      continue;
    }
    Area& area = spec.areas[spec.area_index.at(shape.area)];
    if (shape.is(Managed::Verb::list)) {
      link_list(spec, shape);
      if (area.compose.empty() && area.say.empty()) {
        area.compose.push_back({shape.name});
      }
    } else if (shape.is(Managed::Verb::show)) {
      link_page(spec, shape);
    } else {
      link_write(spec, shape);
    }
    std::ranges::copy(area.next, std::back_inserter(shape.next));
  }
}

}  // namespace decant
