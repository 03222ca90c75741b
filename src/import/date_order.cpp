#include "import/date_order.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"

namespace decant {

namespace {

constexpr int64_t kLastMonth = 12;

/// The three numbers before the first space, if the last is a year.
std::optional<std::array<int64_t, 3>> year_last(std::string_view cell) {
  const std::string_view date = cell.substr(0, cell.find(' '));
  const size_t mark = date.find_first_of("/.-");
  const auto parts = mark == date.npos ? std::vector<std::string>() : split(date, date[mark]);
  if (parts.size() != 3 || parts[0].size() > 2 || parts[1].size() > 2 || parts[2].size() != 4) {
    return std::nullopt;
  }
  std::array<int64_t, 3> numbers{};
  std::ranges::transform(parts, numbers.begin(),
                         [](const std::string& part) { return parse_integer(part).value_or(0); });
  return std::ranges::min(numbers) > 0 ? std::optional(numbers) : std::nullopt;
}

}  // namespace

void DateOrder::learn(std::string_view cell) {
  if (const auto numbers = year_last(cell)) {
    day_first_ = day_first_ || (*numbers)[0] > kLastMonth;
    month_first_ = month_first_ || (*numbers)[1] > kLastMonth;
  }
}

std::string DateOrder::year_first(std::string_view cell) const {
  const auto numbers = year_last(cell);
  if (!numbers) {
    return std::string(cell);
  }
  const auto [first, second, year] = *numbers;
  if (first != second && day_first_ == month_first_) {
    return std::string(cell);
  }
  return fmt::format("{:04}-{:02}-{:02}{}", year, day_first_ ? second : first,
                     day_first_ ? first : second,
                     cell.substr(std::min(cell.find(' '), cell.size())));
}

}  // namespace decant
