// All that a sentence holds, whichever shape it turns out to be for.
#pragma once

#include "language/amounts.hpp"
#include "language/pointers.hpp"
#include "resolve/names.hpp"
#include "resolve/refusals.hpp"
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
  /// The strongest role that the word, or a form or typo of it, has in the entity's rows.
  Role role_of(const std::string& entity, const std::string& word) const;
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
  std::vector<Refusal> refusals;

  /// The refusal that the words start in. Null if there is none.
  const Refusal* refusal_of(Span words) const;
};

/// With the names and facets of every entity. It is read only through `limited_to`.
Result<Findings> find_all(std::string_view text, const Sources& sources);

/// The sentence as it reads to someone who knows only these entities' rows.
Findings limited_to(Findings all, const Strings& entities);

/// The entities that the shape may read or takes as arguments.
Strings vocabulary_of(const Shape& shape);

Result<std::vector<FacetWord>> find_facets(const Sentence& sentence, const Sources& sources);

/// The name of a field, its label and its aliases.
Strings wordings_of(const Field& field);

/// Whether it is for the name of a person or an animal.
bool holds_name(const Field& field);

/// Whether the shape's description or the names of its arguments use the word.
bool describes_shape(const Shape& shape, const std::string& word);
/// The same, or whether its examples use it other than as an argument's value.
bool is_shapes_word(const Shape& shape, const std::string& word);

}  // namespace decant
