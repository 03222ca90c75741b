// The shapes that `manage` makes for one entity.
#pragma once

#include "spec/reading/reading.hpp"

namespace decant {

/// In the order of `Managed::Verb`. Each starts the name of a shape.
inline const Strings kManagedVerbs{"list",   "show",     "history",    "add",   "edit",
                                   "remove", "editMany", "removeMany", "import"};

/// One entry of an area's `manage`.
struct Management {
  const Entity& entity;
  Managed common;  ///< But for the verb.
  Strings columns;
  std::optional<Field> id;  ///< Set if a new row's id is asked for.
};

/// With its words, input and plan, and the area's guard. Its name and links are still to come.
Shape managed_shape(const Management& management, Managed::Verb verb, const Shape& area);

/// Gives it, and its arguments, their labels.
void word_managed_shape(const Entity& entity, const Locale& locale, Shape& shape);

}  // namespace decant
