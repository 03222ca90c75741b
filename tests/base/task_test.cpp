#include "base/task.hpp"

#include <gtest/gtest.h>

#include <latch>

namespace decant {
namespace {

TEST(Tasks, RunSideBySide) {
  Workers workers(2);
  std::latch both(2);
  int finished = 0;
  const std::function<void()> meet = [&] { both.arrive_and_wait(); };
  const auto one = [&]() -> Task<> {
    co_await workers.run(meet);
    ++finished;
  };
  std::vector<Task<>> tasks;
  tasks.push_back(one());
  tasks.push_back(one());
  block_on(all_of(std::move(tasks)));
  EXPECT_EQ(finished, 2);
}

TEST(Tasks, StopWaitingAtTheDeadlineAndIgnoreALateResume) {
  Resume late;
  const auto start = [&](Resume resume) { late = std::move(resume); };
  EXPECT_FALSE(block_on(until_resumed(start, Deadline(Millis(1)))));
  late();
}

TEST(Tasks, CanBeResumedBeforeTheyWait) {
  EXPECT_TRUE(block_on(until_resumed([](const Resume& resume) { resume(); }, Deadline())));
}

TEST(Workers, PassAnExceptionToTheWaitingTask) {
  Workers workers(1);
  EXPECT_THROW(block_on(workers.run([] { throw std::runtime_error("no"); })), std::runtime_error);
}

}  // namespace
}  // namespace decant
