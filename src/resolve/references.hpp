// Rows for a shape's arguments. A phrase that fits several, or none, is reported and never guessed.
#pragma once

#include "resolve/binding.hpp"
#include "resolve/row_finder.hpp"

namespace decant {

/// The referents in `scope` that no other step has taken, and that are not refused.
std::vector<Referent> free_referents(const Binding& binding, const RowFinder& finder, Span scope);
void take_referent(Binding& binding, const Referent& referent);

/// Notes that the words leave the argument unclear.
void report(Binding& binding, const Field& field, Span words, Resolution resolution);
/// Gives the argument its row if that is certain, and reports it if not.
void settle(Binding& binding, const Field& field, const Referent& referent, Resolution found);

Result<> bind_one(Binding& binding, const Field& field, const RowFinder& finder);
/// Nothing stands for the row, or only the `weak` word that may describe the one on screen.
Result<> bind_unsaid(Binding& binding, const Field& field, const RowFinder& finder,
                     const Referent* weak);
/// The viewer's rows that fall on a day that was said: "our booking on the 22nd".
Strings rows_dated(const Binding& binding, const RowFinder& finder);
/// "Everything", and "all of them except the compass". False if the words say no such thing.
Result<bool> bind_all(Binding& binding, const Field& field, const RowFinder& finder);
/// A thing that is named, and is none of the viewer's own rows: "mugs", with none in the cart.
const Name* foreign_name(const Binding& binding, const Entity& entity);
/// "Compare the first two".
Result<> bind_several(Binding& binding, const Fields& fields, const RowFinder& finder);

/// The argument that takes the row which this one's rows belong to. Null if there is none.
const Field* parent_of(const Binding& binding, const Field& child);
/// The children of `parent` that have the facets said, and for the rest those already chosen.
Result<std::vector<Record>> children_fitting(const Binding& binding, const Field& field,
                                             const Field& link, const Value& parent, Reach reach);
/// The one child of the parent argument's row that has the facets said.
Result<> bind_child(Binding& binding, const Field& field, const Field& parent, Reach reach);
/// "The second one" while the children themselves are the choices on screen.
Result<> bind_child_shown(Binding& binding, const Field& field, const Field& parent, Reach reach);
/// A child with no argument for its parent is still named by it: "the blue camp mug".
Result<> bind_lone_child(Binding& binding, const Field& field, const Field& link, Reach reach);

}  // namespace decant
