// Runs of words that name rows: by id, by title or a part of it, by a label, or with a typo.
#pragma once

#include "language/sentence.hpp"
#include "search/entity_index.hpp"

namespace decant {

class Encoder;

struct Name : Span {
  std::string entity;
  Strings keys;
  /// The rows with every word in their title, or only those whose whole title it is.
  Strings titled;
  Strings labelled;     ///< The other rows that it fits.
  bool whole = false;   ///< It is an id, a code, or all of a title.
  bool solid = false;   ///< It names a thing, where "waterproof" may only describe one.
  bool capped = false;  ///< It fits more rows than are listed.
  Strings children;     ///< For the code of a child, such as a variant: those that have it.
};

/// In order, and none overlapping. The rows `on_screen` are listed even when the rest are capped.
std::vector<Name> find_names(const Sentence& sentence, const Entity& entity,
                             const EntityIndex& index, const Encoder& encoder,
                             const Strings& on_screen);

}  // namespace decant
