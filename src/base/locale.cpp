#include "base/locale.hpp"

#include <cctz/time_zone.h>
#include <fmt/core.h>
#include <unicode/datefmt.h>
#include <unicode/dcfmtsym.h>
#include <unicode/numberformatter.h>
#include <unicode/timezone.h>
#include <unicode/ucurr.h>

#include <cctype>
#include <mutex>

#include "base/text.hpp"

namespace decant {

namespace {

std::string as_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

UDate as_icu_date(Instant instant) {
  return static_cast<UDate>(instant.time_since_epoch().count());
}

/// ICU is asked only about names that tzdata lacks, such as "GMT+2" and "US/Eastern", since its
/// own copy of the rules is as old as the operating system's release.
std::optional<cctz::time_zone> zone_named(const std::string& name) {
  cctz::time_zone zone;
  // cctz would also open a path, or the machine's own zone.
  const bool is_name = !name.empty() && std::isupper(static_cast<unsigned char>(name[0])) != 0 &&
                       name.find('.') == std::string::npos;
  if (is_name && cctz::load_time_zone(name, &zone)) {
    return zone;
  }
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString canonical;
  UBool has_rules = 0;
  icu::TimeZone::getCanonicalID(icu::UnicodeString::fromUTF8(name), canonical, has_rules, status);
  if (U_FAILURE(status) || !is_name) {
    return std::nullopt;
  }
  if (has_rules != 0) {
    return cctz::load_time_zone(as_utf8(canonical), &zone) ? std::optional(zone) : std::nullopt;
  }
  const std::unique_ptr<icu::TimeZone> fixed(icu::TimeZone::createTimeZone(canonical));
  return canonical.startsWith(u"GMT") != 0
             ? std::optional(cctz::fixed_time_zone(cctz::seconds(fixed->getRawOffset() / 1000)))
             : std::nullopt;
}

}  // namespace

struct Locale::Formats {
  std::string tag;
  std::string currency;
  std::string timezone;
  std::string decimal_mark;
  int money_digits = 2;
  icu::number::LocalizedNumberFormatter money;
  icu::number::LocalizedNumberFormatter number;
  cctz::time_zone zone;
  /// ICU's date formats keep scratch state.
  mutable std::mutex calendar_mutex;
  std::unique_ptr<icu::DateFormat> date;
  std::unique_ptr<icu::DateFormat> timestamp;
  std::unique_ptr<icu::DateFormat> month;

  std::string format(const icu::DateFormat& pattern, Instant instant) const {
    const std::scoped_lock lock(calendar_mutex);
    icu::UnicodeString text;
    return as_utf8(pattern.format(as_icu_date(instant), text));
  }

  Instant on_the_wall(Instant instant) const {
    return instant + cctz::seconds(zone.lookup(std::chrono::floor<cctz::seconds>(instant)).offset);
  }
};

Locale::Locale() {
  static const Locale usual = *make("en-US", "USD", "UTC");
  *this = usual;
}

Locale::Locale(std::shared_ptr<const Formats> formats,
               std::shared_ptr<const Translations> translations)
    : formats_(std::move(formats)), translations_(std::move(translations)) {}

Result<Locale> Locale::make(const std::string& tag, const std::string& currency,
                            const std::string& timezone) {
  return Locale(TRY(formats_for(tag, currency, timezone)), std::make_shared<const Translations>());
}

Result<Locale> Locale::in_language(const std::string& tag) const {
  return TRY(make(tag, currency(), timezone())).with_money_digits(money_digits());
}

Locale Locale::with_translations(Translations translations) const {
  return {formats_, std::make_shared<const Translations>(std::move(translations))};
}

Locale Locale::with_money_digits(int digits) const {
  const std::shared_ptr<Formats> formats = *formats_for(tag(), currency(), timezone());
  formats->money_digits = digits;
  formats->money = formats->money.precision(icu::number::Precision::fixedFraction(digits));
  return {formats, translations_};
}

Result<std::shared_ptr<Locale::Formats>> Locale::formats_for(const std::string& tag,
                                                             const std::string& currency,
                                                             const std::string& timezone) {
  const auto unknown = [](const char* field, const std::string& given, const char* example) {
    return Error{"unknown_locale",
                 fmt::format("\"{}\" is not a known {}, such as \"{}\"", given, field, example),
                 field};
  };
  UErrorCode status = U_ZERO_ERROR;
  const auto locale = icu::Locale::forLanguageTag(tag, status);
  if (U_FAILURE(status) || *locale.getISO3Language() == '\0') {
    return unknown("locale", tag, "en-US");
  }
  auto code = icu::UnicodeString::fromUTF8(currency);
  if (!ucurr_isAvailable(code.getTerminatedBuffer(), U_DATE_MIN, U_DATE_MAX, &status)) {
    return unknown("currency", currency, "USD");
  }
  const std::optional<cctz::time_zone> zone = zone_named(timezone);
  if (!zone) {
    return unknown("timezone", timezone, "Europe/Paris");
  }
  auto formats = std::make_shared<Formats>();
  formats->zone = *zone;
  formats->tag = tag;
  formats->currency = currency;
  formats->timezone = timezone;
  formats->decimal_mark =
      as_utf8(icu::DecimalFormatSymbols(locale, status)
                  .getSymbol(icu::DecimalFormatSymbols::kDecimalSeparatorSymbol));
  formats->money_digits = ucurr_getDefaultFractionDigits(code.getTerminatedBuffer(), &status);
  formats->number = icu::number::NumberFormatter::withLocale(locale);
  formats->money = formats->number.unit(icu::CurrencyUnit(currency, status));
  formats->date.reset(icu::DateFormat::createDateInstance(icu::DateFormat::kMedium, locale));
  formats->date->setTimeZone(*icu::TimeZone::getGMT());
  formats->timestamp.reset(icu::DateFormat::createDateTimeInstance(
      icu::DateFormat::kMedium, icu::DateFormat::kShort, locale));
  formats->timestamp->setTimeZone(*icu::TimeZone::getGMT());
  formats->month.reset(icu::DateFormat::createInstanceForSkeleton("yMMM", locale, status));
  formats->month->setTimeZone(*icu::TimeZone::getGMT());
  return formats;
}

const std::string& Locale::tag() const {
  return formats_->tag;
}

std::string Locale::language_name() const {
  UErrorCode status = U_ZERO_ERROR;
  const auto own = icu::Locale::forLanguageTag(tag(), status);
  icu::UnicodeString name;
  return capitalise(as_utf8(own.getDisplayLanguage(own, name)));
}

const std::string& Locale::currency() const {
  return formats_->currency;
}

const std::string& Locale::timezone() const {
  return formats_->timezone;
}

int Locale::money_digits() const {
  return formats_->money_digits;
}

const std::string& Locale::decimal_mark() const {
  return formats_->decimal_mark;
}

Date Locale::date_at(Instant instant) const {
  return std::chrono::floor<std::chrono::days>(formats_->on_the_wall(instant));
}

TimeOfDay Locale::time_at(Instant instant) const {
  return std::chrono::floor<TimeOfDay>(formats_->on_the_wall(instant) - date_at(instant));
}

Instant Locale::instant_of(Date date, TimeOfDay time) const {
  const cctz::seconds wall = (date + time).time_since_epoch();
  return formats_->zone.lookup(cctz::civil_second(1970, 1, 1) + wall.count()).pre;
}

std::string Locale::display_month(Date date) const {
  return formats_->format(*formats_->month, date);
}

std::string Locale::display(const Value& value) const {
  UErrorCode status = U_ZERO_ERROR;
  if (const auto* money = value.get<Money>()) {
    return as_utf8(formats_->money.formatDecimal(money->decimal(), status).toString(status));
  }
  if (const auto* real = value.get<double>()) {
    return as_utf8(formats_->number.formatDouble(*real, status).toString(status));
  }
  if (value.is<int64_t>()) {
    return std::to_string(value.integer());
  }
  if (value.is<bool>()) {
    return translate(value.truthy() ? "Yes" : "No");
  }
  if (value.is_null()) {
    return {};
  }
  if (value.is<Array>()) {
    Strings items;
    for (const Value& item : value.array()) {
      items.push_back(display(item));
    }
    return join(items, ", ");
  }
  if (value["from"].truthy() && value["to"].truthy()) {
    return display(value["from"]) + " – " + display(value["to"]);
  }
  for (const char* name : {"_title", "title", "name"}) {
    if (value[name].truthy()) {
      return display(value[name]);
    }
  }
  if (const auto date = parse_date(value.text())) {
    return formats_->format(*formats_->date, *date);
  }
  if (const auto instant = parse_timestamp(value.text())) {
    return formats_->format(*formats_->timestamp, formats_->on_the_wall(*instant));
  }
  return value.text();
}

}  // namespace decant
