// Dates, times, amounts, parties and pointers.
#include "tests/fuzz/targets.hpp"
#include "tests/language/promises.hpp"

namespace decant::fuzz {

void values(std::string_view input) {
  static const Locale english;
  static const Locale german = *Locale::make("de-DE", "EUR", "Europe/Berlin");
  const Date today = *parse_date("2027-02-10") + std::chrono::days(7 * input.size());
  const std::string_view broken = broken_value_promise(
      input, {input.size() % 3 == 0 ? german : english, today, input.size() % 2 == 0, true});
  require(broken.empty(), broken);
}

}  // namespace decant::fuzz
