// All that a sentence holds, whichever shape it turns out to be for.
#pragma once

#include "language/amounts.hpp"
#include "language/pointers.hpp"
#include "resolve/names.hpp"
#include "resolve/understanding.hpp"

namespace decant {

class Catalogue;

/// What a sentence is read against.
struct Sources {
  const Spec& spec;
  Catalogue& catalogue;
  const Encoder& encoder;
  const Situation& situation;
  Connection& connection;

  const Locale& locale() const { return spec.business.locale; }
  Date today() const { return locale().date_at(situation.now); }
  Rows rows(const Entity& entity, Reach reach = {}) const;
};

/// A facet's value, as the live rows spell it.
struct FacetWord : Span {
  std::string entity;
  std::string field;
  Strings values;  ///< Several only when the rows spell it in several ways.
  bool refused = false;
  Span whole;  ///< With the words that lead to it or refuse it: "not in dark blue".

  std::string path() const { return entity + "." + field; }
};

/// Findings of different kinds may overlap: a shape takes those that it has a use for.
struct Findings {
  Sources sources;
  Sentence sentence;
  std::vector<Name> names;  ///< Of the rows that have no owner.
  std::vector<FacetWord> facets;
  std::vector<Pointer> pointers;
  std::vector<Amount> amounts;
};

Result<Findings> find_all(std::string_view text, const Sources& sources);

Result<std::vector<FacetWord>> find_facets(const Sentence& sentence, const Sources& sources);

/// The name of a field, its label and its aliases.
Strings wordings_of(const Field& field);

}  // namespace decant
