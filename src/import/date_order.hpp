// Dates that a spreadsheet has respelled with the year last.
#pragma once

#include <string>
#include <string_view>

namespace decant {

/// Tells "3/4/2027" by the file's other dates, and never guesses.
class DateOrder {
 public:
  void learn(std::string_view cell);
  /// "30.11.2027 9:30" as "2027-11-30 9:30". A cell that is no such date, or is in doubt, stays.
  std::string year_first(std::string_view cell) const;

 private:
  bool day_first_ = false;
  bool month_first_ = false;
};

}  // namespace decant
