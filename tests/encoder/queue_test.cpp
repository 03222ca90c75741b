#include "encoder/queue.hpp"

#include <gtest/gtest.h>

#include <latch>

namespace decant {
namespace {

using enum EncoderQueue::Lane;

/// One worker, busy until `finish`, and room for two jobs in each lane.
class HeldQueue : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(queue_.submit(visitor, [this] {
      started_.count_down();
      released_.wait();
    }));
    started_.wait();
  }

  bool add(EncoderQueue::Lane lane, char name, Deadline deadline = {}) {
    return queue_.submit(lane, [this, name] { ran_ += name; }, deadline);
  }

  bool add_for(const std::string& client, char name, size_t bytes) {
    return queue_.submit(visitor, [this, name] { ran_ += name; }, {}, {client, bytes});
  }

  /// The names of the jobs that ran, in order.
  std::string finish() {
    released_.count_down();
    while (!queue_.submit(background, [this] { drained_.count_down(); })) {
      std::this_thread::yield();
    }
    drained_.wait();
    return ran_;
  }

  std::latch started_{1};
  std::latch released_{1};
  std::latch drained_{1};
  std::string ran_;
  EncoderQueue queue_{1, 2};
};

TEST_F(HeldQueue, ServesVisitorsFirstAndRefusesAFullLane) {
  EXPECT_TRUE(add(background, 'x') && add(background, 'y'));
  EXPECT_FALSE(add(background, 'z'));
  EXPECT_TRUE(add(visitor, 'a') && add(visitor, 'b'));
  EXPECT_FALSE(add(visitor, 'c'));
  EXPECT_EQ(queue_.waiting(), 4);
  EXPECT_EQ(finish(), "abxy");
}

TEST_F(HeldQueue, KeepsRoomForOtherClientsAndServesThemByCost) {
  EXPECT_TRUE(add_for("heavy", 'A', 1000) && add_for("heavy", 'B', 1000));
  EXPECT_FALSE(add_for("heavy", 'C', 1000));
  EXPECT_TRUE(add_for("one", 'x', 20) && add_for("other", 'y', 20));
  EXPECT_FALSE(add_for("third", 'z', 20));
  EXPECT_EQ(finish(), "AxyB");
}

TEST_F(HeldQueue, LetsAShortSentenceOvertakeALongOneFromTheSameAddress) {
  EXPECT_TRUE(add_for("office", 'A', 1'000'000) && add_for("office", 'b', 20));
  EXPECT_EQ(finish(), "bA");
}

TEST_F(HeldQueue, DropsAJobWhoseDeadlinePassed) {
  EXPECT_TRUE(add(visitor, 'a') && add(visitor, 'b', Deadline(Millis(0))));
  EXPECT_EQ(finish(), "a");
}

TEST_F(HeldQueue, GivesAnExpiredJobsPlaceToANewOne) {
  EXPECT_TRUE(add(visitor, 'a', Deadline(Millis(0))) && add(visitor, 'b') && add(visitor, 'c'));
  EXPECT_EQ(finish(), "bc");
}

TEST_F(HeldQueue, OutlivesAJobThatThrows) {
  EXPECT_TRUE(queue_.submit(visitor, [] { throw std::runtime_error("on purpose"); }));
  EXPECT_TRUE(add(visitor, 'a'));
  EXPECT_EQ(finish(), "a");
}

}  // namespace
}  // namespace decant
