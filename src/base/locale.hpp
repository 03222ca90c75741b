// The business's language, currency and time zone.
#pragma once

#include <memory>
#include <string>

#include "base/calendar.hpp"
#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

/// Immutable, cheap to copy and safe to share between threads.
class Locale {
 public:
  /// en-US, USD and UTC.
  Locale();

  /// Time zones are the system's tzdata. The error's field says which is unknown: "locale",
  /// "currency" or "timezone".
  static Result<Locale> make(const std::string& tag, const std::string& currency,
                             const std::string& timezone);

  /// The same, with that many decimal places in money whatever ICU gives the currency.
  Locale with_money_digits(int digits) const;

  const std::string& tag() const;
  const std::string& currency() const;
  const std::string& timezone() const;
  int money_digits() const;
  /// "." or ",".
  const std::string& decimal_mark() const;

  Date date_at(Instant instant) const;
  TimeOfDay time_at(Instant instant) const;
  /// A time that the clocks skip moves forward with them; one that they repeat is the first.
  Instant instant_of(Date date, TimeOfDay time = {}) const;

  /// "Mar 2027"
  std::string display_month(Date date) const;
  /// As a visitor reads it: "$7.50", "Mar 4, 2027", "Yes". A `{from, to}` record is a range, any
  /// other record its `_title`, `title` or `name`, and an array is joined with commas.
  std::string display(const Value& value) const;

 private:
  struct Formats;
  explicit Locale(std::shared_ptr<const Formats> formats);
  static Result<std::shared_ptr<Formats>> formats_for(const std::string& tag,
                                                      const std::string& currency,
                                                      const std::string& timezone);

  std::shared_ptr<const Formats> formats_;
};

}  // namespace decant
