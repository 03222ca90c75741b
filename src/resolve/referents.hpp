// The phrases of a sentence that each stand for a row: "the second blue mug", "that one".
#pragma once

#include "resolve/findings.hpp"

namespace decant {

struct Referent : Span {
  std::optional<Name> name;
  std::optional<Pointer> pointer;
  std::vector<FacetWord> facets;
  std::vector<Amount> prices;

  /// How surely it is what the sentence is about. Zero for a word that may only describe.
  int weight() const;
};

/// Those in `scope`, in order. Each facet and price goes to the referent that it is said with.
std::vector<Referent> find_referents(const Findings& findings, const std::vector<Name>& names,
                                     Span scope);

/// A thing that is asked for in words that the application does not know: "a yoga mat". Empty if
/// there is none.
Span unknown_thing(const Findings& findings, const Shape& shape, Span scope);

}  // namespace decant
