// The phrases of a sentence that each stand for a row: "the second blue mug", "that one".
#pragma once

#include "resolve/findings.hpp"

namespace decant {

struct Referent : Span {
  std::optional<Name> name;
  std::optional<Pointer> pointer;
  std::vector<FacetWord> facets;
  std::vector<Amount> prices;
  const Refusal* refusal = nullptr;

  /// How surely it is what the sentence is about: 5 for a full name or a place on screen, 3 for a
  /// kind of thing, 2 for a pronoun, and less for a word that may only describe.
  int weight() const;
};

/// Those in `scope`, in order. Each facet and price goes to the referent that it is said with.
std::vector<Referent> find_referents(const Findings& findings, const std::vector<Name>& names,
                                     Span scope);

/// A thing that is asked for in words that the application does not know: "a yoga mat". Empty if
/// there is none.
Span unknown_thing(const Findings& findings, const Shape& shape, Span scope);

/// One of the things that a write is asked for.
struct NamedItem {
  Span scope;
  std::optional<Span> borrowed;
};

/// One for all of `scope`, or for "two mugs and four candles" one each.
Result<std::vector<NamedItem>> items_for(const Findings& findings, const Shape& shape, Span scope);

}  // namespace decant
