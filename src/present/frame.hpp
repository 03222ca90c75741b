// What every pour has in common: where it leaves the visitor, and what it leaves for the next turn.
#pragma once

#include "present/present.hpp"

namespace decant {

/// An empty answer that leads with `shape`, and leaves the visitor in its area. What was open
/// for another shape is paused.
Poured begin_pour(const Dialogue& dialogue, const Shape& shape);

/// An answer of one note, which leaves the visitor where they were. What was open is paused.
Poured pour_remark(const Dialogue& dialogue, const Remark& remark);

void add_parts(const Dialogue& dialogue, const std::vector<PartAnswer>& parts, Pour& pour);
void add_footnotes(const Dialogue& dialogue, const Footnotes& footnotes, Pour& pour);

/// Puts the rows that the parts show into the context, for "the second one".
void note_screen(const Dialogue& dialogue, Poured& poured);

}  // namespace decant
