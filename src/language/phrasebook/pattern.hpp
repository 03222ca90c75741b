// The notation of a phrasebook's lines. docs/phrasebooks.md describes it.
#pragma once

#include <string>
#include <vector>

#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

struct PatternStep {
  enum class Kind { word, list, ahead, not_ahead };

  Kind kind = Kind::word;
  std::string text;  ///< The word in lower case, or the list's name.
  size_t slot = 0;   ///< The N of the `$N` that stands for it, if any does.
  int64_t least = 0;
  int64_t most = -1;  ///< Below `least` if any number will do.

  bool operator==(const PatternStep&) const = default;
};

struct Pattern {
  std::vector<std::vector<PatternStep>> ways;  ///< One for each choice among its alternatives.
  size_t slots = 0;
};

/// The error is `bad_phrase`.
Result<Pattern> parse_pattern(std::string_view text);

struct GlossStep {
  std::string text;
  size_t slot = 0;      ///< If it is a `$N`.
  bool joined = false;  ///< No space comes before it.
};

/// What stands after ` = `. The error is `bad_phrase`.
Result<std::vector<GlossStep>> parse_gloss(std::string_view text, size_t slots);

}  // namespace decant
