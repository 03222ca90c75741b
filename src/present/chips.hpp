// The next steps to offer. None of them is a shape that the persona may not use.
#pragma once

#include <vector>

#include "plan/dialogue.hpp"

namespace decant {

/// The address of a shape for these arguments, whose references are rows. Empty if it has none,
/// or if the arguments say more than the address can.
std::string address_of(const Spec& spec, const Shape& shape, const Record& scope);

/// The address of the shape that shows this row, if there is one.
std::string address_of(const Spec& spec, const Record& row);

Chip chip_for(const Spec& spec, const Shape& shape, const Record& args = {});

/// Offers the steps that follow from one shape and its arguments.
class Chips {
 public:
  Chips(const Spec& spec, const Identity& identity, const Shape& shape, const Record& args);

  /// Its siblings and hops that take this row.
  std::vector<Chip> for_row(const Record& row, const Value& answer) const;

  /// Its hops that carry arguments.
  std::vector<Chip> for_part(const Value& answer) const;

  /// Its other siblings and hops that make sense now, and are not among `shown`.
  std::vector<Chip> for_pour(const std::vector<Part>& shown) const;

 private:
  std::vector<Hop> candidates() const;
  bool offered(const Shape& target) const;
  Record kept_for(const Shape& target) const;
  std::optional<Chip> follow(const Hop& hop, const Record& scope, Record args) const;

  const Spec& spec_;
  const Identity& identity_;
  const Shape& shape_;
  const Record& args_;
};

/// Ways on from wherever the visitor is, for a pour that has no shape.
std::vector<Chip> ways_on(const Dialogue& dialogue);

/// All that chips depend on of a visitor: two who have the same are offered the same.
std::string audience_of(const Spec& spec, const Identity& identity);

}  // namespace decant
