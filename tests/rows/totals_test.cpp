#include <map>
#include <random>

#include "tests/support/entities.hpp"

namespace decant {
namespace {

const std::string kTrips = R"(
  "trip": {"fields": {"state": "enum:on|off", "at": "timestamp?"}},
  "seat": {"owned": true, "fields": {"trip": {"type": "trip", "onDelete": "cascade"},
    "town": "string?", "people": "int?", "fare": "money?"}},
  "vote": {"fields": {"town": "string?"}})";

std::string with_demand(int times) {
  return kTrips + R"(, "demand": {"fields": {"town": "string?", "score": "int"}, "totals": [
    {"of": "vote", "add": {"score": -1}},
    {"of": "seat", "where": {"trip.state": {"not": "off"}}, "add": {"score": "people"}, "times": )" +
         std::to_string(times) + "}]}";
}

class Totals : public DeclaredEntities {
 protected:
  using Scores = std::map<std::string, int64_t>;

  Scores kept() {
    Scores scores;
    for (const Record& row : rows("demand")) {
      EXPECT_TRUE(scores.emplace(to_json(row["town"]), row["score"].integer()).second);
    }
    return scores;
  }

  Scores counted(int times) {
    Scores scores;
    const Value off = must(parse_json(column("trip", "id", {{{"state", "off"}}})));
    for (const Record& seat : rows("seat", {{{"trip", Record{{"not", off}}}}})) {
      scores[to_json(seat["town"])] += times * seat["people"].integer();
    }
    for (const Record& vote : rows("vote")) {
      --scores[to_json(vote["town"])];
    }
    std::erase_if(scores, [](const auto& score) { return score.second == 0; });
    return scores;
  }

  void write_at_random() {
    const auto any = [&](const Array& choices) { return choices[dice_() % choices.size()]; };
    const Record trip{{"id", any({"a", "b", "c"})}};
    const Value town = any({nullptr, "Oslo", "Åre"});
    const Record seat{{"trip", trip["id"]}, {"town", town}, {"people", any({nullptr, 1, 2, 3})}};
    if (rows("trip", {trip}).empty()) {
      insert("trip", {{"id", trip["id"]}, {"state", "on"}});
    }
    switch (dice_() % 10) {
      case 0:
        return must(update("trip", trip, {{"state", any({"on", "off"})}}));
      case 1:
        return must(remove("trip", trip));
      case 2:
        return must(update("seat", {{"people", any({1, 2})}}, seat));
      case 3:
        return must(remove(dice_() % 2 == 0 ? "seat" : "vote", {{"town", town}}));
      case 4:
      case 5:
        return insert("vote", {{"town", town}});
      default:
        return insert("seat", seat, "ann");
    }
  }

 private:
  std::mt19937 dice_{1};
};

TEST_F(Totals, EqualACountFromNothingAfterEveryWrite) {
  declare(with_demand(2));
  size_t groups = 0;
  for (int write = 0; write < 200; ++write) {
    write_at_random();
    ASSERT_EQ(kept(), counted(2)) << "after write " << write;
    groups += kept().size();
  }
  EXPECT_GT(groups, 200);
}

TEST_F(Totals, CatchUpWhenDeclaredChangedOrDropped) {
  for (const int times : {2, 3, 0, 3}) {
    declare(times == 0 ? kTrips : with_demand(times));
    for (int write = 0; write < 20; ++write) {
      write_at_random();
    }
    if (times != 0) {
      EXPECT_EQ(kept(), counted(times));
      EXPECT_FALSE(kept().empty());
    }
  }
}

TEST_F(Totals, GroupTimestampsByTheBusinessDayAndCannotBeWritten) {
  declare(kTrips + R"(, "takings": {"fields": {"day": "date", "fares": "money", "seats": "int"},
    "totals": [{"of": "seat", "by": {"day": "trip.at"}, "add": {"fares": "fare", "seats": 1}}]})",
          R"(, "timezone": "Asia/Tokyo")");
  for (const char* at : {"2027-03-04T14:00:00Z", "2027-03-04T15:00:00Z", "2027-03-05T01:00:00Z"}) {
    insert("trip", {{"id", at}, {"state", "on"}, {"at", at}});
    insert("seat", {{"trip", at}, {"fare", 7.1}});
  }
  EXPECT_EQ(column("takings", "day", {.order = {"-fares"}}), R"(["2027-03-05","2027-03-04"])");
  EXPECT_EQ(rows("takings", {.order = {"-seats"}})[0]["fares"], Value(Money{1420}));
  EXPECT_EQ(remove("takings", {{"seats", 1}}).error().code, "invalid");
}

TEST_F(Totals, AMistakeInThemIsAFault) {
  for (const char* entry :
       {R"({"of": "nope", "add": {"n": 1}})", R"({"of": "seat"})",
        R"({"of": "trip", "add": {"n": 1}})", R"({"of": "seat", "add": {"n": "fare"}})",
        R"({"of": "seat", "add": {"n": 1.5}})",
        R"({"of": "seat", "add": {"n": 1}, "where": {"town.name": 1}})",
        R"({"of": "seat", "add": {"n": 1}, "by": {"town": "people"}})",
        R"({"of": "sums", "add": {"n": 1}})"}) {
    EXPECT_THAT(
        faults_of(kTrips + R"(, "sums": {"fields": {"town": "string", "n": "int"}, "totals": [)" +
                  entry + "]}"),
        testing::HasSubstr("[bad_totals]"))
        << entry;
  }
}

}  // namespace
}  // namespace decant
