#include <gtest/gtest.h>

#include "base/locale.hpp"
#include "tests/support/scratch.hpp"

namespace decant {
namespace {

Locale in_zone(const char* zone) {
  return must(Locale::make("en-GB", "USD", zone));
}

TEST(TimeZones, FollowTheRulesOfTheSystem) {
  const Instant noon = *parse_timestamp("2024-07-01T12:00:00Z");
  for (const auto& [zone, time] : {std::pair{"America/Mexico_City", "06:00"},
                                   {"Africa/Cairo", "15:00"},
                                   {"Asia/Almaty", "17:00"},
                                   {"US/Eastern", "08:00"},
                                   {"PST", "05:00"},
                                   {"GMT+05:30", "17:30"}}) {
    const Locale locale = in_zone(zone);
    EXPECT_EQ(time_text(locale.time_at(noon)), time) << zone;
    EXPECT_EQ(locale.instant_of(*parse_date("2024-07-01"), *parse_time(time)), noon) << zone;
    EXPECT_TRUE(locale.display("2024-07-01T12:00:00Z").ends_with(time)) << zone;
  }
}

TEST(TimeZones, KeepTheirSummersPastTheLastListedChange) {
  EXPECT_EQ(time_text(in_zone("Europe/Paris").time_at(*parse_timestamp("2090-07-01T12:00:00Z"))),
            "14:00");
}

TEST(TimeZones, AreNamesAndNeverFiles) {
  for (const char* zone : {"", "Mars/Olympus", "/etc/localtime", "localtime", "Europe/../UTC",
                           "Europe", "Etc/Unknown"}) {
    EXPECT_FALSE(Locale::make("en-GB", "USD", zone)) << zone;
  }
}

}  // namespace
}  // namespace decant
