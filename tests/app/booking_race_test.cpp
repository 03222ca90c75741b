#include <fmt/core.h>

#include <latch>
#include <set>
#include <thread>

#include "tests/app/guesthouse.hpp"

namespace decant {

namespace {

class BookingRace : public Guesthouse {
 protected:
  struct Runner {
    Guest guest;
    Value confirmation;
  };

  void SetUp() override { open(); }

  void enter(const std::string& shape, const Record& args) {
    Runner& runner = runners_.emplace_back(Guest(*house_));
    runner.confirmation = propose(runner.guest, shape, args);
  }

  /// Everyone confirms at once. Gives how many got a receipt; the rest must be told why not.
  int race() {
    std::atomic<int> receipts = 0;
    std::latch ready(std::ssize(runners_));
    std::vector<std::jthread> threads;
    threads.reserve(runners_.size());
    for (Runner& runner : runners_) {
      threads.emplace_back([&] {
        ready.arrive_and_wait();
        const Reply reply = must(runner.guest.utter(runner.confirmation));
        const bool won = holds_alternative<Receipt>(reply.pour.parts[0].body);
        receipts += won ? 1 : 0;
        EXPECT_TRUE(won || shown(reply).find("is taken") != std::string::npos) << shown(reply);
      });
    }
    threads.clear();
    return receipts;
  }

  std::vector<Runner> runners_;
};

TEST_F(BookingRace, OneOfManyGetsTheSameNights) {
  for (int i = 0; i < 40; ++i) {
    enter(i % 4 == 0 ? "holdRoom" : "bookRoom", stay("2027-03-04/2027-03-07"));
  }
  EXPECT_EQ(race(), 1);
  EXPECT_EQ(rows("booking").size() + rows("hold").size(), 1);
  EXPECT_EQ(rows("night").size(), 3);
}

TEST_F(BookingRace, StaysThatOverlapNeverShareANight) {
  for (int i = 0; i < 40; ++i) {
    const int day = 1 + (i % 20);
    enter("bookRoom", stay(fmt::format("2027-03-{:02}/2027-03-{:02}", day, day + 2 + (i % 3))));
  }
  const int receipts = race();
  EXPECT_GE(receipts, 3);
  std::set<Date> nights;
  std::set<int64_t> numbers;
  for (const Record& booking : rows("booking")) {
    numbers.insert(booking["number"].integer());
    const Date leaves = parse_date(booking["dates"]["to"].text()).value_or(Date());
    for (Date night = parse_date(booking["dates"]["from"].text()).value_or(leaves); night < leaves;
         night += std::chrono::days(1)) {
      EXPECT_TRUE(nights.insert(night).second) << date_text(night) << " was sold twice";
    }
  }
  EXPECT_EQ(numbers.size(), receipts);
  EXPECT_EQ(rows("night").size(), nights.size());
}

TEST_F(BookingRace, AChangeThatLosesKeepsItsOldNights) {
  for (int day = 1; day <= 12; ++day) {
    Runner& runner = runners_.emplace_back(Guest(*house_));
    const Record first = stay(fmt::format("2027-02-{:02}/2027-02-{:02}", day, day + 1));
    must(runner.guest.utter(propose(runner.guest, "bookRoom", first)));
    runner.confirmation =
        propose(runner.guest, "changeBooking", {{"dates", "2027-03-04/2027-03-05"}});
  }
  EXPECT_EQ(race(), 1);
  EXPECT_EQ(rows("night", {{"date", "2027-03-04"}}).size(), 1);
  EXPECT_EQ(rows("night").size(), 12);
}

TEST_F(BookingRace, AHoldThatRanOutIsFreeBeforeItsJobRuns) {
  enter("holdRoom", stay("2027-03-04/2027-03-07"));
  ASSERT_EQ(race(), 1);
  pass(std::chrono::minutes(31));
  runners_.clear();
  enter("bookRoom", stay("2027-03-05/2027-03-09"));
  EXPECT_EQ(race(), 1);
  settle();
  EXPECT_EQ(rows("night").size(), 4);
}

}  // namespace

}  // namespace decant
