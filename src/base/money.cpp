#include "base/money.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "base/text.hpp"

namespace decant {

std::optional<Money> Money::parse(std::string_view decimal, int digits) {
  constexpr int64_t kLimit = 1'000'000'000'000'000;
  if (decimal.find_first_of("0123456789") == std::string_view::npos) {
    return std::nullopt;
  }
  const size_t point = decimal.find('.');
  std::string fraction(point == std::string_view::npos ? "" : decimal.substr(point + 1));
  if (fraction.find_first_not_of("0123456789") != std::string::npos ||
      fraction.find_first_not_of('0', digits) != std::string::npos) {
    return std::nullopt;
  }
  fraction.resize(digits, '0');
  const auto minor = parse_integer(std::string(decimal.substr(0, point)) + fraction);
  if (!minor || *minor >= kLimit || *minor <= -kLimit) {
    return std::nullopt;
  }
  return Money{*minor, digits};
}

std::string Money::decimal() const {
  std::string text = fmt::format("{:0{}}", std::llabs(minor), digits + 1);
  if (digits > 0) {
    text.insert(text.size() - digits, ".");
  }
  return minor < 0 ? "-" + text : text;
}

double Money::major() const {
  return static_cast<double>(minor) / std::pow(10.0, digits);
}

}  // namespace decant
