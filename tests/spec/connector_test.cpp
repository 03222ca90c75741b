#include <gmock/gmock.h>

#include "base/text.hpp"
#include "tests/support/apps.hpp"

namespace decant {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class Mounting : public testing::Test {
 protected:
  void connector(const std::string& name, const std::string& plan = "ticket.list") {
    folder.write("connectors/" + name + "/connector.json", R"({"asks": "Desk",
      "settings": {"desk": "int=1"},
      "entities": {"ticket": {"fields": {"text": "string"}}},
      "shapes": {"tickets": {"asks": "Theirs", "plan": [{"call": ")" +
                                                               plan + R"("}]}}})");
  }

  void spec(const std::string& shapes, const std::string& entities = "") {
    write_spec(folder, R"("personas": {"staff": {"when": "identity.staff"}},
      "entities": {"item": {"fields": {}}, "secret": {"fields": {}})" +
                           entities + R"(}, "shapes": {)" + shapes + "}");
  }

  std::string faults() const {
    const auto loaded = load_spec(folder.path());
    return loaded ? "" : describe(loaded.error(), "");
  }

  Scratch folder;
};

TEST_F(Mounting, GivesTheGuardAndDataOfTheMountAndItsOwnEntities) {
  connector("desk");
  spec(
      R"("back": {"asks": "x", "allow": ["staff"], "data": {"read": ["item", "secret"]}, "shapes": {
            "help": {"connector": "desk", "data": {"read": ["item"]}, "settings": {"desk": 4}}}})");
  const auto loaded = must_load(folder.path());
  const Shape& tickets = *loaded->shape("tickets");
  EXPECT_EQ(tickets.area, "help");
  EXPECT_EQ(loaded->top_area(tickets)->name, "back");
  EXPECT_THAT(tickets.allow, ElementsAre("staff"));
  EXPECT_THAT(tickets.reads, UnorderedElementsAre("item", "ticket"));
  EXPECT_EQ(tickets.settings["desk"], Value(4));
}

TEST_F(Mounting, GivesNoMoreThanTheMount) {
  connector("desk", "secret.list");
  spec(R"("help": {"connector": "desk", "data": {"read": ["item"]}, "settings": {"dsek": 4}})");
  EXPECT_THAT(faults(),
              HasSubstr("connectors/desk/connector.json:4: \"tickets\" would read \"secret\""));
  EXPECT_THAT(faults(), HasSubstr("did you mean \"desk\""));
}

TEST_F(Mounting, TheApplicationWinsAClash) {
  connector("desk");
  spec(R"("help": {"connector": "desk"}, "tickets": {"asks": "Ours"})",
       R"(, "ticket": {"fields": {"n": "int"}})");
  const auto loaded = must_load(folder.path());
  EXPECT_EQ(loaded->shape("tickets")->asks, "Ours");
  EXPECT_EQ(loaded->entity("ticket")->fields.at(0).name, "n");
  EXPECT_FALSE(has(loaded->area("help")->reads, "ticket"));
}

TEST_F(Mounting, TwoConnectorsMayNotClash) {
  connector("desk");
  connector("other");
  spec(R"("help": {"connector": "desk"}, "more": {"connector": "other"})");
  EXPECT_THAT(faults(), HasSubstr("duplicate name \"ticket\""));
  EXPECT_THAT(faults(), HasSubstr("duplicate name \"tickets\""));
}

TEST(Occasions, ATimeOfDayHoldsAcrossDaylightSaving) {
  const Locale paris = must(Locale::make("fr-FR", "EUR", "Europe/Paris"));
  const auto next = [&](const char* schedule, const char* now) {
    return timestamp_text(Schedule::parse(schedule)->next_after(*parse_timestamp(now), paris));
  };
  EXPECT_EQ(next("day at 06:00", "2027-03-27T05:00:00Z"), "2027-03-28T04:00:00Z");
  EXPECT_EQ(next("day at 02:30", "2027-03-27T12:00:00Z"), "2027-03-28T01:30:00Z");
  EXPECT_EQ(next("day at 02:30", "2027-10-31T00:30:00Z"), "2027-11-01T01:30:00Z");
  EXPECT_EQ(next("monday at 06:00", "2027-10-26T00:00:00Z"), "2027-11-01T05:00:00Z");
  const Timer timer{.field = "on", .time = std::chrono::hours(9), .before = std::chrono::days(2)};
  EXPECT_EQ(timestamp_text(*timer.due_for({{"on", "2027-03-29"}}, paris)), "2027-03-27T08:00:00Z");
}

}  // namespace
}  // namespace decant
