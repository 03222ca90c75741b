#include "http/shares.hpp"

#include <gtest/gtest.h>

#include "http/places.hpp"

namespace decant {
namespace {

using namespace std::chrono_literals;

/// A machine whose clocks move only when they are told to. An address's share is half a core.
struct Machine {
  /// Runs requests of that cost one after another, and tells how many of them started.
  int flood(const std::string& address, Millis cost, Millis duration) {
    int started = 0;
    for (const auto end = moment.now + duration; moment.now < end;) {
      shares.note_arrival(address, moment.now);
      if (const Millis wait = shares.wait_for(address, moment); wait > 0ms) {
        moment.now += wait;
        continue;
      }
      shares.start(address, Shares::deposit_for(0), moment);
      moment = {moment.now + cost, moment.used + cost};
      shares.end(address, Shares::deposit_for(0), moment);
      ++started;
    }
    return started;
  }

  Shares shares{0.5};
  Shares::Moment moment{Deadline::Point(12h), {}};
};

TEST(Shares, AnAddressThatIsAloneHasTheWholeMachine) {
  Machine machine;
  EXPECT_EQ(machine.flood("a", 100ms, 20s), 200);
  machine.shares.note_arrival("b", machine.moment.now);
  EXPECT_NEAR(machine.flood("a", 100ms, 20s), 100, 5) << "and owes little for it afterwards";
}

TEST(Shares, InCompanyAnAddressGetsItsShareWhateverEachRequestCosts) {
  for (const Millis cost : {10ms, 100ms, 500ms}) {
    Machine machine;
    machine.shares.note_arrival("b", machine.moment.now);
    const Millis used = cost * machine.flood("a", cost, 20s);
    EXPECT_GE(used, 10s);
    EXPECT_LE(used, 11s + cost);
    EXPECT_EQ(machine.shares.wait_for("b", machine.moment), 0ms);
  }
}

TEST(Shares, ABurstOfLargeRequestsDoesNotStartAtOnce) {
  Machine machine;
  int started = 0;
  for (; started < 999 && machine.shares.wait_for("a", machine.moment) == 0ms; ++started) {
    machine.shares.start("a", Shares::deposit_for(256 << 10), machine.moment);
  }
  EXPECT_EQ(started, 32);
}

TEST(Shares, InCompanyAnAddressKeepsOneCoreAtWorkEvenOnAStarvedMachine) {
  Machine machine;
  machine.shares.note_arrival("b", machine.moment.now);
  machine.shares.start("a", Shares::deposit_for(0), machine.moment);
  for (int step = 0; step < 4; ++step) {
    EXPECT_GT(machine.shares.wait_for("a", machine.moment), 0ms);
    machine.moment = {machine.moment.now + 50ms, machine.moment.used + 10ms};
  }
  machine.shares.end("a", Shares::deposit_for(0), machine.moment);
  EXPECT_EQ(machine.shares.wait_for("a", machine.moment), 0ms);
}

TEST(Shares, WaitingForAnotherServiceCostsNothing) {
  Machine machine;
  for (int request = 0; request < 50; ++request) {
    machine.shares.start("a", Shares::deposit_for(0), machine.moment);
  }
  machine.moment.now += 20s;
  machine.shares.note_arrival("b", machine.moment.now);
  EXPECT_EQ(machine.shares.wait_for("a", machine.moment), 0ms);
}

TEST(Shares, ARequestThatHangsOnABusyServerDoesNotHoldUpItsNeighbours) {
  Machine machine;
  machine.shares.start("a", Shares::deposit_for(0), machine.moment);
  machine.flood("b", 2ms, 200ms);
  EXPECT_EQ(machine.shares.wait_for("a", machine.moment), 0ms);
}

TEST(Places, GoFromWhoeverHoldsMostUntilTheyAreEven) {
  Places places(5);
  std::vector<std::shared_ptr<void>> held;
  std::string evicted;
  const auto take = [&](const std::string& address, char name) {
    held.push_back(places.take(address, [&evicted, name] { evicted += name; }));
    return held.back() != nullptr;
  };
  for (const char name : std::string("12345")) {
    EXPECT_TRUE(take("a", name));
  }
  EXPECT_FALSE(take("a", '6'));
  EXPECT_TRUE(take("b", 'x') && take("b", 'y'));
  EXPECT_FALSE(take("b", 'z'));
  EXPECT_EQ(evicted, "12");

  held[0].reset();
  EXPECT_FALSE(take("a", '6')) << "a place that was lost is not freed a second time";
  held[4].reset();
  EXPECT_TRUE(take("b", 'z'));
  EXPECT_EQ(evicted, "12");
}

}  // namespace
}  // namespace decant
