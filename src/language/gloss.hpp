// A sentence rewritten as plain English, with the way back to what was typed.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "language/phrasebook/phrasebook.hpp"

namespace decant {

class Gloss {
 public:
  /// Bytes from `begin` up to `end`.
  struct Range {
    size_t begin = 0;
    size_t end = 0;
  };

  Gloss(std::string language, std::string_view typed, std::span<const TypedWord> tokens,
        std::span<const GlossPiece> pieces);

  const std::string& language() const { return language_; }
  const std::string& typed() const { return typed_; }
  const std::string& text() const { return text_; }
  /// The share of its words that are known, from 0 to 1.
  float coverage() const { return coverage_; }

  /// All that a range of the one stands for in the other.
  Range in_typed(Range glossed) const;
  Range in_text(Range typed) const;

  /// What was typed for a run of the gloss's words. Any other text is given back as it is.
  std::string typed_for(const std::string& words) const;
  /// The same for words that need not be next to each other.
  std::string typed_for_each(const std::string& words) const;

 private:
  struct Link {
    Range glossed;
    Range typed;
  };

  Range hull(Range range, Range Link::* from, Range Link::* to) const;

  std::string language_;
  std::string typed_;
  std::string text_;
  std::vector<Link> links_;
  float coverage_ = 1;
};

}  // namespace decant
