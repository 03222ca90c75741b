// The words that say what is not wanted, whatever kind of value they stand for.
#pragma once

#include <vector>

#include "resolve/spans.hpp"

namespace decant {

struct Findings;

struct Refusal : Span {
  enum class Kind {
    plain,      ///< "Not red", "instead of Friday".
    exception,  ///< "Except the compass": the rest is wanted.
    statement   ///< "I don't want the soup", which may be asking to remove it.
  };

  Kind kind = Kind::plain;
  Span whole;  ///< With its cue.
};

std::vector<Refusal> find_refusals(const Findings& findings);

/// Whether the words hold one such as "no wait" or "I mean".
bool has_retraction(const Sentence& sentence, Span words);

/// Whether the speaker takes the words back later on: "at seven, no wait, eight".
bool is_retracted(const Sentence& sentence, Span words);

}  // namespace decant
