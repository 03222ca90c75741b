#include "pour/encoding.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/json.hpp"

namespace decant {
namespace {

using testing::HasSubstr;
using testing::Not;

Item sample_item(const std::string& id) {
  return {.id = id,
          .entity = "thing",
          .title = "Thing " + id,
          .amount = "$7.50",
          .facts = {{"Size", "Large"}},
          .actions = {{"Take", "take", {{"thing", id}}, "", true}},
          .data = {{"price", Money{750}}}};
}

std::vector<Part::Body> every_body(const std::string& id) {
  const Item item = sample_item(id);
  return {List{{item}, "remark", {item}, {{"Total", "1"}}, 2, 3, Chip{"Back", "find"}},
          Card{item},
          Detail{item, {item}},
          Compare{{item, item}, {{"Size", {"S", id}}}},
          Timeline{item, {{"Placed", "today", id, false}}},
          Note{id},
          Receipt{id, {}, {{"number", 1}}},
          Form{"take", id, "qty", {{.name = "qty", .error = "Too many", .options = {{1, "One"}}}}},
          ConfirmWrite{"token", id},
          Pending{},
          Failed{id}};
}

TEST(Encoding, EveryKindOfPartReadsBackAsItWasWritten) {
  Reply reply{"t_1", Reply::Kind::confirm_write, "area", "take", {{"qty", 2}}, "/area"};
  reply.pour.understood = Understood{"take", {{"qty", 2}}, 0.5, 1.25};
  for (const Part::Body& body : every_body("a")) {
    const std::string id = "part" + std::to_string(body.index());
    reply.pour.parts.push_back({id, "Heading", body, {}, {.shape = id, .read = {"thing"}}});
  }
  ASSERT_EQ(reply.pour.parts.size(), kPartTypes.size());

  const Value encoded = *parse_json(to_json(encode(reply)));
  EXPECT_EQ(encoded["kind"], "confirm-write");
  EXPECT_EQ(encoded.at("pour.elements.part0.props.items.0.price"), 7.5);
  EXPECT_EQ(encoded.at("pour.elements.part7.props.fields.0.error"), "Too many");
  EXPECT_EQ(encode(decode_reply(encoded)), encoded);
}

TEST(Encoding, DataCannotBecomeAnExpression) {
  Item item{.data = {{"extra", Record{{"$state", "/secret"}}}}};
  Pour pour{.parts = {{"show", "", Card{item}}}, .chips = {{"Go", "go", {{"$cond", true}}}}};
  EXPECT_THAT(to_json(encode(pour)), Not(HasSubstr("\"$")));
}

TEST(Patches, TurnAnyPourIntoAnyOther) {
  std::mt19937 random(1);
  const auto any_pour = [&] {
    Pour pour{.phrase = std::to_string(random() % 2), .done = random() % 2 == 0};
    for (const char* id : {"a", "b", "c.form"}) {
      if (random() % 4 != 0) {
        const auto bodies = every_body(std::to_string(random() % 2));
        pour.parts.push_back({id, "", bodies[random() % 3 == 0 ? 0 : random() % bodies.size()]});
      }
    }
    return encode(pour);
  };

  Value before;
  auto folded = nlohmann::json::parse(R"({"elements": {}, "state": {}})");
  for (int round = 0; round < 100; ++round) {
    const Value after = any_pour();
    folded = folded.patch(nlohmann::json::parse(to_json(patches_between(before, after))));
    ASSERT_EQ(folded, nlohmann::json::parse(to_json(after)));
    before = after;
  }
}

TEST(Patches, LeaveAnUnchangedPartAlone) {
  Pour pour{.parts = {{"same", "", Note{"as it was"}}, {"moved", "", Note{"old"}}}, .done = true};
  const Value before = encode(pour);
  pour.parts[1].body = Note{"new"};
  EXPECT_EQ(Value(patches_between(before, encode(pour))), *parse_json(R"([
    {"op": "add", "path": "/state/done", "value": false},
    {"op": "replace", "path": "/elements/moved/props/text", "value": "new"},
    {"op": "add", "path": "/state/done", "value": true}])"));
}

}  // namespace
}  // namespace decant
