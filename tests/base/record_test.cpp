#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <utility>

#include "base/json.hpp"

namespace decant {
namespace {

TEST(Records, AgreeWithPlainListsThroughCopiesAndChanges) {
  using Plain = std::vector<Record::Entry>;
  std::seed_seq seed{13};
  std::mt19937 random(seed);
  std::vector<Record> records(3);
  std::vector<Plain> plains(3);
  for (int step = 0; step < 6000; ++step) {
    const size_t one = random() % 3;
    // Enough names that records grow past the size at which they are indexed, and shrink again.
    const std::string name = "n" + std::to_string(random() % 56);
    const auto known = std::ranges::find(plains[one], name, &Record::Entry::first);
    const size_t action = random() % 10;
    if (action == 0) {
      records[one] = records[(one + 1) % 3];
      plains[one] = plains[(one + 1) % 3];
    } else if (action < 4) {
      records[one].erase(name);
      std::erase_if(plains[one], [&](const Record::Entry& entry) { return entry.first == name; });
    } else if (known == plains[one].end()) {
      records[one].set(name, step);
      plains[one].emplace_back(name, step);
    } else {
      records[one].set(name, step);
      known->second = step;
    }
    for (size_t each = 0; each < 3; ++each) {
      ASSERT_TRUE(std::ranges::equal(records[each], plains[each])) << step;
    }
    for (const auto& [held, value] : plains[one]) {
      ASSERT_EQ(records[one][held], value) << step;
    }
  }
}

TEST(Records, ShareEntriesUntilOneChanges) {
  const Record first{{"a", 1}};
  Record second = first;
  EXPECT_EQ(first.begin(), second.begin());
  second.set("self", second);
  EXPECT_EQ(to_json(first), R"({"a":1})");
  EXPECT_EQ(to_json(second), R"({"a":1,"self":{"a":1}})");
}

TEST(Records, AChangeThroughAPointerNeverReachesACopy) {
  Record outer{{"inner", Record{{"a", 1}}}};
  const Record before = outer;
  Record& inner = *outer.find("inner")->get<Record>();
  const Record after = outer;
  inner.set("a", 2);
  EXPECT_EQ(outer["inner"]["a"], Value(2));
  EXPECT_EQ(before["inner"]["a"], Value(1));
  EXPECT_EQ(after["inner"]["a"], Value(1));
}

TEST(Records, AReferenceOutlivesTheCopyThatSharedIt) {
  Record record{{"kept", std::string(100, 'k')}, {"changed", 1}};
  std::optional<Record> copy = record;
  const Value& kept = record["kept"];
  record.set("changed", 2);
  copy.reset();
  EXPECT_EQ(kept.text(), std::string(100, 'k'));
}

}  // namespace
}  // namespace decant
