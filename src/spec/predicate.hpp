// Conditions on a visitor, as in a persona's `when`.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "base/clock.hpp"
#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

/// What a predicate can ask.
struct VisitorFacts {
  Record identity;           ///< `identity.email`, `.staff`, `.role` and `.cookie`
  int64_t trail_length = 0;  ///< `trail.length`
  /// `trail.has('name')`, `trail.has('name', 'last 1d')`: a shape, area, call or entity.
  std::function<bool(std::string_view name, std::optional<Millis> within)> trail_has;
  /// `owns('entity')`: whether the visitor has a row of an owned entity.
  std::function<bool(std::string_view entity)> owns;
};

/// Literals, the facts above, comparisons, `!`, `&&`, `||` and brackets. True by default.
class Predicate {
 public:
  static Result<Predicate> parse(std::string_view source);

  bool holds(const VisitorFacts& facts) const;
  /// Whether it is plainly `true`.
  bool always() const;

  /// The entities that it passes to `owns`, and the names that it passes to `trail.has`.
  Strings owned_entities() const;
  Strings trail_names() const;
  /// The texts that it compares `identity.role` with.
  Strings roles() const;
  /// Whether it asks what the visitor has done or has, and whether it asks if they are staff.
  bool asks_about_conduct() const;
  bool asks_about_role() const;

  struct Term;

 private:
  std::shared_ptr<const Term> root_;
};

}  // namespace decant
