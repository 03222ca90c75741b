// Giving a sentence's findings to one shape's arguments. Each step takes words that no other has.
#pragma once

#include "resolve/findings.hpp"

namespace decant {

struct Binding {
  /// The words outside `scope` count as taken.
  Binding(const Findings& the_findings, const Shape& the_shape, Span the_scope);

  const Findings& findings;
  const Sentence& sentence;
  const Sources& sources;
  const Shape& shape;
  Span scope;

  std::vector<Example::Mark> tagged;
  Record known;         ///< What a form, or the question being refined, already holds.
  std::string awaited;  ///< The argument that a value goes to when nothing says which.
  /// Whether a row that is not named may be taken to be the one on screen.
  bool assumes = true;
  /// Where the row is named, when that is outside the scope: "a blue one and a red mug".
  std::optional<Span> borrowed;

  Arguments out;

  bool is_free(Span span) const;
  void take(Span span);
  void set(const Field& field, Value value, Span span);

  /// The arguments of that kind that words may fill and none has, the awaited one first.
  std::vector<const Field*> open(Type::Kind kind) const;
  /// The words that the tagger gave to the argument. Empty if none.
  Span tagged_span(const Field& field) const;
  /// Whether every word that is left is a mark, or is in the list that spaces part.
  bool leaves_only(std::string_view list) const;

 private:
  std::vector<bool> taken_;
};

/// `minPrice` and `max_guests` are bounds. So are `priceMin` and `priceMax`.
Amount::Bound bound_of(const Field& field);

/// Runs every step but `bind_search`, in order.
Result<> bind_values(Binding& binding);

void bind_choices(Binding& binding);
void bind_dates(Binding& binding);
void bind_times(Binding& binding);
Result<> bind_references(Binding& binding);
void bind_amounts(Binding& binding);
/// "Two more" and "one less", for an argument that sets a like-named field of the row that is
/// named.
Result<> bind_differences(Binding& binding);
/// "Cheaper" and "pricier", as a bound worked out from the rows on screen.
Result<> bind_comparatives(Binding& binding);
/// Gives what is left, without the frame of the request, to the argument that `searches`.
void bind_search(Binding& binding);

/// One scope, or for "two mugs and four candles" one for each item.
struct NamedItem {
  Span scope;
  std::optional<Span> borrowed;
};
std::vector<NamedItem> items_for(const Findings& findings, const Shape& shape);

}  // namespace decant
