// What makes a verb run with no visitor asking: `on`, `every` and `at`.
#pragma once

#include <optional>
#include <string>

#include "base/locale.hpp"

namespace decant {

struct Webhook {
  std::string secret;  ///< The environment variable that holds the signing key.
  std::string header;
  bool timestamped = false;  ///< The header is "t=…,v1=…", and signs "t.body".
  Value id;                  ///< Over `$event`: what two deliveries of one event share.
};

struct Reaction {
  /// Another verb committed, an outside write succeeded or was given up, or a delivery came.
  enum class Kind { event, answer, failure, webhook };

  Kind kind = Kind::event;
  std::string source;  ///< That verb, or that call.
  Webhook webhook;
  Value with;
  Value when;  ///< Null: always.
};

/// "1h", "day at 06:00" or "monday at 06:00".
struct Schedule {
  std::string text;
  Millis interval{};
  std::optional<TimeOfDay> time;
  std::optional<std::chrono::weekday> weekday;

  static std::optional<Schedule> parse(const std::string& text);

  /// A time of day is the business's, whatever daylight saving does.
  Instant next_after(Instant now, const Locale& locale) const;
};

/// Once for each row that passes `where`, at a time that one of its fields gives.
struct Timer {
  std::string entity;
  std::string field;  ///< A timestamp, a date, or a range whose start counts.
  TimeOfDay time{};   ///< For the last two.
  Millis before{};    ///< Whole days are days of the calendar.
  Record where;

  std::optional<Instant> due_for(const Record& row, const Locale& locale) const;
};

}  // namespace decant
