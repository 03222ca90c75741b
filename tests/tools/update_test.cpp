#include "tools/update/update.hpp"

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "tests/support/apps.hpp"
#include "tools/scaffold/archetypes.hpp"

namespace decant {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string with_change(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

const std::string kOldSpec = R"({
  "shapes": {
    "a": {
      "shapes": {
        "x": { "asks": "X", "examples": ["one", "two"] },
        "y": { "asks": "Y" }
      }
    },
    "b": {
      "shapes": {
        "z": { "asks": "Z" }
      }
    }
  }
})";
const std::string kLineX = R"(        "x": { "asks": "X", "examples": ["one", "two"] },)"
                           "\n";
const std::string kMovedX =
    with_change(with_change(kOldSpec, kLineX, ""), "        \"z\"", kLineX + "        \"z\"");
const std::string kWithoutB = kOldSpec.substr(0, kOldSpec.find(",\n    \"b\"")) + "\n  }\n}";

TEST(MergingSpecs, FollowsAMovedShapeWithTheOwnersEditsAndComments) {
  const auto edited = [](const std::string& text) {
    return with_change(text, R"("x": { "asks": "X")",
                       "// Mine.\n        \"x\": { \"asks\": \"Ex\"");
  };
  const std::string theirs = with_change(kMovedX, R"("two")", R"("two", "three")");
  Merging merging;
  EXPECT_EQ(must(merge_specs({kOldSpec, edited(kOldSpec), theirs}, "f", merging)), edited(theirs));
  EXPECT_EQ(must(merge_specs({kOldSpec, theirs, edited(kOldSpec)}, "f", merging)), edited(theirs));
  EXPECT_TRUE(merging.conflicts.empty());
}

TEST(MergingSpecs, WhatTheOwnerDeletedStaysDeleted) {
  const std::string mine = with_change(kWithoutB, R"("one", )", "");
  const std::string theirs = with_change(with_change(kOldSpec, R"("Z" })", R"("Zed" }, "w": {})"),
                                         R"("two")", R"("two", "three")");
  Merging merging;
  EXPECT_EQ(must(merge_specs({kOldSpec, mine, theirs}, "f", merging)),
            with_change(mine, R"("two")", R"("two", "three")"));
  EXPECT_THAT(merging.left_out, ElementsAre("f: z", "f: w"));
  EXPECT_TRUE(merging.conflicts.empty());
}

TEST(MergingSpecs, AConflictShowsBothSidesAndLosesNoShape) {
  Merging merging{Side::archetype};
  const std::string theirs = with_change(kOldSpec, "\"Y\"", "\"Why\"");
  EXPECT_EQ(must(merge_specs({kOldSpec, with_change(kOldSpec, "\"Y\"", "\"Wye\""), theirs}, "f",
                             merging)),
            theirs);
  EXPECT_THAT(describe(merging.conflicts.at(0)),
              AllOf(HasSubstr("y.asks"), HasSubstr("Wye"), HasSubstr("Why")));
  for (const auto& [mine, other] : {std::pair(kWithoutB, kMovedX), std::pair(kMovedX, kWithoutB)}) {
    Merging moved;
    EXPECT_THAT(must(merge_specs({kOldSpec, mine, other}, "f", moved)), HasSubstr("\"x\""));
    EXPECT_EQ(moved.conflicts.size(), 1);
  }
}

TEST(MergingSpecs, OneSidedChangesGiveThatSide) {
  const std::string shop = must(read_text(shop_folder() / "spec.json"));
  const std::string blank = must(read_text(shop_folder() / "../blank/spec.json"));
  Merging merging;
  EXPECT_EQ(must(merge_specs({blank, shop, blank}, "f", merging)), shop);
  EXPECT_EQ(must(merge_specs({shop, shop, shop}, "f", merging)), shop);
  EXPECT_EQ(
      must(parse_json(must(merge_specs({blank, blank, shop}, "f", merging)), JsonComments::allow)),
      must(parse_json(shop, JsonComments::allow)));
  EXPECT_TRUE(merging.conflicts.empty());
}

class Updating : public testing::Test {
 protected:
  void SetUp() override {
    must(make_application(app.path(), "blank"));
    must(make_application(newer.path(), "blank"));
    for (const char* file : {"a.txt", "b.txt", "c.txt"}) {
      newer.write(file, "1\n2\n3\n4\n5\n");
    }
    newer.write("static/p.png", "\x89PNG\xff");
    must(apply_edits(app.path(), plan().edits));
  }

  Update plan() { return must(plan_update(app.path(), newer.path(), Side::mine)); }
  std::string read(const char* file) { return must(read_bytes(app.path() / file)); }

  Scratch app;
  Scratch newer;
};

TEST_F(Updating, MergesFilesByLineHoweverTheyWereSaved) {
  EXPECT_TRUE(plan().edits.empty());
  app.write("a.txt", "\xEF\xBB\xBFone\r\n2\r\n3\r\n4\r\n5\r\n");
  remove(app.path() / "b.txt");
  newer.write("a.txt", "1\n2\n3\n4\nfive\n");
  newer.write("b.txt", "new\n");
  newer.write("static/p.png", "\x89PNG\xfe");
  remove(newer.path() / "c.txt");
  const Update update = plan();
  EXPECT_TRUE(update.merging.conflicts.empty());
  must(apply_edits(app.path(), update.edits));
  EXPECT_EQ(read("a.txt"), "\xEF\xBB\xBFone\r\n2\r\n3\r\n4\r\nfive\r\n");
  EXPECT_EQ(read("static/p.png"), "\x89PNG\xfe");
  EXPECT_FALSE(exists(app.path() / "b.txt") || exists(app.path() / "c.txt"));
  EXPECT_TRUE(plan().edits.empty());
}

TEST_F(Updating, ReportsConflictsAndFaults) {
  app.write("a.txt", "1\n2\nmine\n4\n5\n");
  newer.write("a.txt", "1\n2\ntheirs\n4\n5\n");
  app.write("b.txt", "edited\n");
  remove(newer.path() / "b.txt");
  newer.write("spec.json", with_change(read("spec.json"), R"("home": "about")", R"("home": "no")"));
  const Update update = plan();
  ASSERT_EQ(update.merging.conflicts.size(), 2);
  EXPECT_EQ(describe(update.merging.conflicts[0]),
            "conflict in a.txt:3\n  mine:      mine\n  archetype: theirs\n");
  EXPECT_THAT(describe(update.merging.conflicts[1]), HasSubstr("(deleted)"));
  EXPECT_EQ(update.faults.size(), 1);
}

TEST_F(Updating, AFailureLeavesTheFolderAsItWas) {
  const Strings before = application_files(app.path());
  EXPECT_FALSE(apply_edits(
      app.path(), {{"a.txt", "new"}, {"a/new.txt", "new"}, {"b.txt", {}}, {"c.txt/under", "new"}}));
  EXPECT_EQ(application_files(app.path()), before);
  EXPECT_EQ(read("a.txt"), read("c.txt"));
  EXPECT_FALSE(exists(app.path() / "a"));
  remove(app.path() / kBaseFile);
  EXPECT_EQ(plan_update(app.path(), {}, Side::mine).error().code, "no_base");
}

}  // namespace
}  // namespace decant
