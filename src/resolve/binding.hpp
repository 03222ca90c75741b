// Giving a sentence's findings to one shape's arguments. Each step takes words that no other has.
#pragma once

#include "language/dates.hpp"
#include "language/times.hpp"
#include "resolve/findings.hpp"

namespace decant {

using Fields = std::vector<const Field*>;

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

  /// Set aside before rows are looked for, and removed as arguments take them.
  std::vector<When> dates;
  std::vector<Hour> times;
  bool is_relative = false;  ///< Some value was worked out from the current one.

  Arguments out;

  bool is_write() const { return shape.effect == Effect::write; }
  bool is_free(Span span) const;
  bool is_free(size_t at) const { return is_free({at, at + 1}); }
  void take(Span span);
  void set(const Field& field, Value value, Span span);
  /// Reports words that could not be used.
  void leave_unexplained(Span span);
  /// The same for words that were meant for the argument. One that may be left out is given the
  /// words themselves, so that the form asks for it and no default is proposed in their place.
  void leave_open(const Field& field, Span span);

  /// The arguments of that kind that words may fill and none has, the awaited one first.
  Fields open(Type::Kind kind) const;
  /// The argument as these words give it, or else as it was known.
  const Value& value_of(const Field& field) const;
  /// The words that the tagger gave to the argument. Empty if none.
  Span tagged_span(const Field& field) const;
  /// Whether every word that is left is a mark or in the list.
  bool leaves_only(const WordList& list) const;

 private:
  std::vector<bool> taken_;
};

/// `minPrice` and `max_guests` are bounds. So are `priceMin` and `priceMax`.
Amount::Bound bound_of(const Field& field);
/// Whether any text would do for it, and it is neither a facet nor a search.
bool is_open_text(const Field& field);

/// Runs the steps below, in order.
Result<> bind_values(Binding& binding);

/// Where it does, capitals and digits are likelier part of an address than a name or a code.
bool takes_postcode(const Shape& shape);

/// Words in quotation marks, for the one argument that takes any text.
void bind_quoted(Binding& binding);
void bind_telephone(Binding& binding);

/// Capitals and digits, for the one argument whose `example` is written so: a number plate.
void bind_code(Binding& binding);

/// The entity that a `string` is labelled as, whose rows the plan will search for it. Or null.
const Entity* entity_worded_by(const Spec& spec, const Field& field);

/// For such an argument, the words that name rows, or the title of the row that "it" stands for.
Result<> bind_worded_row(Binding& binding);
void bind_choices(Binding& binding);
Result<> set_dates_aside(Binding& binding);
void set_times_aside(Binding& binding);
Result<> bind_references(Binding& binding);
Result<> bind_dates(Binding& binding);
Result<> bind_times(Binding& binding);
Result<> bind_numbers(Binding& binding);
/// "Ready to order: Ann Lee, 4 Elm Street, Leeds".
Result<> bind_address_in_request(Binding& binding);
/// A request for a person that tells what it is about is itself the message.
void bind_message(Binding& binding);
/// "Cheaper" and "pricier", as a bound worked out from the rows on screen.
Result<> bind_comparatives(Binding& binding);

/// Gives an enum the value that a word that is left means: "veggie" for `vegetarian`.
void bind_choices_by_meaning(Binding& binding);
/// Gives what is left, without the request and the chatter around it, to the argument that
/// `searches`.
void bind_search(Binding& binding);
/// Takes the things that are refused, and gives them as a search reads them: "not candles".
Strings take_exclusions(Binding& binding, const Field& search);
/// The argument that `searches`. Null if there is none.
const Field* search_argument(const Shape& shape);

/// Says whether a read that is asked for again keeps what the question on screen said.
void carry_on(Binding& binding);

/// Reports the names, numbers, dates and exceptions that no step took.
Result<> report_leftovers(Binding& binding);

}  // namespace decant
