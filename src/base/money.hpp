// Exact amounts of the business's one currency.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace decant {

struct Money {
  int64_t minor = 0;
  int digits = 2;  ///< The currency's decimal places: 750 with 2 is 7.50.

  /// Reads a plain decimal such as "-7.5". Nothing if it is finer than the currency, or 10^15
  /// minor units or more, past which a JSON reader's double would no longer be exact.
  static std::optional<Money> parse(std::string_view decimal, int digits);

  std::string decimal() const;
  double major() const;

  auto operator<=>(const Money&) const = default;
};

}  // namespace decant
