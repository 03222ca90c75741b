// From a plan's answer to a vessel.
#pragma once

#include "present/chips.hpp"
#include "run/filling.hpp"
#include "run/outcome.hpp"

namespace decant {

Verify verify_line(const Shape& shape, const Audit& audit, double ms);

/// What stands in for a shape whose plan did not answer: a rule's words, or else `failed`.
Part failed_part(const Locale& locale, const Shape& shape, const Outcome& outcome, double ms);

class Presenter {
 public:
  Presenter(const Spec& spec, const Identity& identity, const Shape& shape, const Filling& filling);

  /// A read's vessel, or a write's receipt.
  Part part(const Outcome& outcome, double ms, const Form& controls = {});

  /// One row, with its address and actions.
  Item item(const Value& value) const;

 private:
  Part::Body body(const Value& answer, const Form& controls) const;

  void mark_unverified(const Value& row, Item& item) const;
  Item listed(const Value& value) const;
  std::vector<Item> items(const Value& values) const;
  List list(const Value& answer, const Form& controls) const;
  std::vector<Chip> filters() const;
  Compare compare(const Value& answer) const;
  Timeline timeline(const Value& answer) const;
  Note note(const Value& answer) const;
  Receipt receipt(const Value& answer) const;
  Record scope_with(const Value& answer) const;

  const Spec& spec_;
  const Locale& locale_;
  const Identity& identity_;
  const Shape& shape_;
  const Filling& filling_;
  Chips chips_;
  Value answer_;
  Record facets_;
};

}  // namespace decant
