// How well a shape suits what a sentence mentions and what is on screen.
#pragma once

#include <vector>

#include "interpret/mention.hpp"
#include "interpret/situation.hpp"

namespace decant {

class Sentence;

/// What the database knows of a sentence and its speaker.
struct Grounds {
  std::vector<Mention> mentions;
  Strings owned;  ///< The entities of which the visitor has rows of their own.
};

/// The entity of the visitor's own that the shape takes a row of, or lists. Empty if there is none.
std::string own_rows_needed(const Spec& spec, const Shape& shape);

/// Appends the same number of features for any shape.
void append_fit(std::vector<float>& features, const Shape& shape, const Spec& spec,
                const Sentence& sentence, const Grounds& grounds, const Situation& situation);

/// The number of words that are neither in a mention nor mere grammar.
size_t count_own_words(const Sentence& sentence, const std::vector<Mention>& mentions);

}  // namespace decant
