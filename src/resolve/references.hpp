// Rows for a shape's arguments. A phrase that fits several, or none, is reported and never guessed.
#pragma once

#include "resolve/binding.hpp"
#include "resolve/resolver.hpp"

namespace decant {

using Fields = std::vector<const Field*>;

/// The referents in `scope` that no other step has taken.
std::vector<Referent> free_referents(const Binding& binding, const Resolver& resolver, Span scope);
void take_referent(Binding& binding, const Referent& referent);

/// Notes that the words leave the argument unclear.
void report(Binding& binding, const Field& field, Span words, Resolution resolution);
/// Gives the argument its row if that is certain, and reports it if not.
void settle(Binding& binding, const Field& field, const Referent& referent, Resolution found);

Result<> bind_one(Binding& binding, const Field& field, const Resolver& resolver);
/// "Compare the first two".
Result<> bind_several(Binding& binding, const Fields& fields, const Resolver& resolver);

/// The one child of the parent argument's row that has the facets said.
Result<> bind_child(Binding& binding, const Field& field, const Field& parent, Reach reach);
/// "The second one" while the children themselves are the choices on screen.
Result<> bind_child_shown(Binding& binding, const Field& field, const Field& parent, Reach reach);
/// A child with no argument for its parent is still named by it: "the blue camp mug".
Result<> bind_lone_child(Binding& binding, const Field& field, const Field& link, Reach reach);

}  // namespace decant
