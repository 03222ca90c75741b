// The business's language, currency and time zone.
#pragma once

#include <memory>
#include <string>

#include "base/calendar.hpp"
#include "base/result.hpp"
#include "base/translations.hpp"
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

  /// The same money and time zone, written and worded in another language. Its error is `make`'s.
  Result<Locale> in_language(const std::string& tag) const;
  Locale with_translations(Translations translations) const;

  const Translations& translations() const { return *translations_; }
  /// The text itself if it has no translation. Its first letter may be in either case.
  std::string translate(std::string_view text) const;
  /// The same, but a name with no translation is translated piece by piece: "Mug (Red, Large)",
  /// "Order 1001".
  std::string translate_name(std::string_view name) const;

  const std::string& tag() const;
  /// In that language itself: "Español".
  std::string language_name() const;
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
  Locale(std::shared_ptr<const Formats> formats, std::shared_ptr<const Translations> translations);
  static Result<std::shared_ptr<Formats>> formats_for(const std::string& tag,
                                                      const std::string& currency,
                                                      const std::string& timezone);

  std::shared_ptr<const Formats> formats_;
  std::shared_ptr<const Translations> translations_;
};

}  // namespace decant
