#include "http/rates.hpp"

#include <gtest/gtest.h>

#include "http/proxies.hpp"
#include "http/server.hpp"

namespace decant {
namespace {

using namespace std::chrono_literals;

constexpr Deadline::Point kNoon(12h);

int admitted(Rates& rates, int requests, const std::string& address, const std::string& cookie,
             Deadline::Point now = kNoon) {
  int count = 0;
  while (requests-- > 0) {
    count += rates.admit(address, cookie, now) ? 0 : 1;
  }
  return count;
}

TEST(Rates, AllowABurstAndThenTheRate) {
  Rates rates(20);
  EXPECT_EQ(admitted(rates, 999, "a", ""), 200);
  EXPECT_EQ(admitted(rates, 999, "a", "", kNoon + 1s), 20);
  EXPECT_EQ(admitted(rates, 999, "a", "", kNoon + 1h), 200);
  EXPECT_EQ(admitted(rates, 999, "b", ""), 200);
}

TEST(Rates, FollowAVisitorAcrossAddressesAndSpareTheirNeighbours) {
  Rates rates(20);
  EXPECT_EQ(admitted(rates, 999, "a", "ann"), 20);
  EXPECT_TRUE(rates.admit("b", "ann", kNoon).value().of_visitor);
  EXPECT_EQ(admitted(rates, 999, "a", ""), 180);
  EXPECT_FALSE(rates.admit("a", "bob", kNoon).value().of_visitor);
  EXPECT_EQ(admitted(rates, 999, "c", "bob"), 20);
}

TEST(Rates, NameAWaitThatIsEnough) {
  Rates rates(3);
  admitted(rates, 999, "a", "ann");
  const auto wait = rates.admit("a", "ann", kNoon + 300ms).value().wait;
  EXPECT_EQ(wait, 1s);
  EXPECT_FALSE(rates.admit("a", "ann", kNoon + 300ms + wait));
}

TEST(Rates, BoundTheBytesThatAnAddressSendsAndStores) {
  Rates rates(kUsualRate);
  int bodies = 0;
  while (bodies < 999 && !rates.admit_body("a", 256 << 10, kNoon)) {
    ++bodies;
  }
  EXPECT_EQ(bodies, 64);
  EXPECT_FALSE(rates.admit_body("a", 256 << 10, kNoon + 1s));
  EXPECT_FALSE(rates.admit_body("b", 256 << 10, kNoon));

  rates.count_stored("a", 31 << 20, kNoon);
  EXPECT_FALSE(rates.check_storage("a", kNoon));
  rates.count_stored("a", 2 << 20, kNoon);
  const auto wait = rates.check_storage("a", kNoon).value().wait;
  EXPECT_EQ(wait, 128s);
  EXPECT_FALSE(rates.check_storage("a", kNoon + wait));
  EXPECT_FALSE(rates.check_storage("b", kNoon));
}

TEST(Rates, AreLiftedByZero) {
  Rates rates(0);
  EXPECT_EQ(admitted(rates, 999, "a", "ann"), 999);
}

TEST(Rates, RefuseNoneOfACrowdTooLargeToRememberAndStillKnowAHeavyUser) {
  Rates rates(1);
  admitted(rates, 999, "heavy", "");
  constexpr int kCrowd = 150'000;
  int welcomed = 0;
  for (int i = 0; i < kCrowd; ++i) {
    welcomed += admitted(rates, 1, std::to_string(i), std::to_string(i));
  }
  EXPECT_EQ(welcomed, kCrowd);
  EXPECT_EQ(admitted(rates, 1, "heavy", ""), 0);
}

TEST(Rates, ByDefaultLetFiftyVisitorsAndAScriptRaceFromOneAddress) {
  Rates rates(ServerOptions().rate_limit);
  for (int visitor = 0; visitor < 50; ++visitor) {
    EXPECT_EQ(admitted(rates, 150, "office", std::to_string(visitor)), 150);
  }
  EXPECT_EQ(admitted(rates, 1000, "office", "script"), 1000);
}

TEST(Proxies, AreBelievedOnlyAsFarAsTheyAreTrusted) {
  struct Case {
    std::string trusted, peer;
    Strings forwarded;
    std::string client;
  };
  for (const Case& given : std::vector<Case>{
           {"", "127.0.0.1", {"192.0.2.7"}, "127.0.0.1"},
           {"127.0.0.1", "127.0.0.2", {"192.0.2.7"}, "127.0.0.2"},
           {"127.0.0.1", "127.0.0.1", {}, "127.0.0.1"},
           {"127.0.0.1", "127.0.0.1", {"192.0.2.66, 192.0.2.7"}, "192.0.2.7"},
           {"127.0.0.1", "127.0.0.1", {"192.0.2.66", "192.0.2.7:4711"}, "192.0.2.7"},
           {"127.0.0.1", "127.0.0.1", {"192.0.2.66, unknown"}, "127.0.0.1"},
           {"127.0.0.1", "127.0.0.1", {"["}, "127.0.0.1"},
           {"127.0.0.1", "::ffff:127.0.0.1", {"192.0.2.7"}, "192.0.2.7"},
           {"::1, 10.0.0.0/9", "::1", {"192.0.2.66,192.0.2.7, 10.127.0.1"}, "192.0.2.7"},
           {"::1, 10.0.0.0/9", "::1", {"192.0.2.7, 10.128.0.1"}, "10.128.0.1"},
           {"::1", "::1", {"[2001:DB8:0:1:2::7]:4711"}, "2001:db8:0:1::/64"},
           {"0.0.0.0/0", "2001:db8::1", {"192.0.2.7"}, "2001:db8::/64"}}) {
    Request request{.peer = given.peer};
    for (const std::string& value : given.forwarded) {
      request.headers.emplace_back("x-forwarded-for", value);
    }
    EXPECT_EQ(Proxies::parse(given.trusted)->client_of(request), given.client)
        << given.trusted << " and " << given.peer;
  }
}

TEST(Proxies, MustBeAddressesOrNetworks) {
  for (const char* list : {"nginx", "true", "10.0.0.0/33", "10.0.0.0/", "::1/-1", "::1,10.0.0"}) {
    EXPECT_FALSE(Proxies::parse(list)) << list;
  }
}

}  // namespace
}  // namespace decant
