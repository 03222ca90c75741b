// Updating an application that is laid out by area, and one that is not.
#include <gmock/gmock.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "tests/support/apps.hpp"
#include "tools/file_edits.hpp"
#include "tools/scaffold/archetypes.hpp"
#include "tools/update/area_files.hpp"
#include "tools/update/update.hpp"

namespace decant {
namespace {

void change(const Path& file, std::string_view from, std::string_view to) {
  std::string text = must(read_text(file));
  ASSERT_TRUE(replace_each(text, from, to)) << from;
  must(write_file(file, text));
}

TEST(AreaFiles, JoinAndSplitByteForByte) {
  const Record files = must(archetype_files("shop"));
  const WholeSpec whole = must(WholeSpec::join(files));
  const FileTexts again = must(whole.split(whole.text(), whole));
  EXPECT_GT(again.size(), 5);
  for (const auto& [path, text] : again) {
    EXPECT_EQ(text, files[path]) << path;
  }
}

TEST(AreaFiles, InOneSpecTheyAreTheSameApplication) {
  const Scratch folder;
  for (const auto& [path, text] : must(in_one_spec(must(archetype_files("shop"))))) {
    folder.write(path, text.text());
  }
  const auto one = must_load(folder.path());
  const auto by_area = must_load(shop_folder());
  EXPECT_EQ(one->unsupported, by_area->unsupported);
  for (const Shape& shape : by_area->shapes) {
    EXPECT_EQ(one->shape(shape.name)->examples.size(), shape.examples.size()) << shape.name;
  }
  for (const Call& call : by_area->calls) {
    EXPECT_EQ(one->call(call.name)->source, call.source) << call.name;
    EXPECT_EQ(one->call(call.name)->effect, call.effect) << call.name;
  }
}

TEST(AreaFiles, AnUpdateFollowsAShapeIntoAnotherFile) {
  const Scratch mine;
  const Scratch newer;
  const std::string shape = R"("q": { "asks": "Q", "say": "Old." },)";
  must(make_application(mine.path(), "shop"));
  must(make_application(newer.path(), "shop"));
  const auto update = [&] {
    const Update planned = must(plan_update(mine.path(), newer.path(), Side::mine));
    EXPECT_TRUE(planned.merging.conflicts.empty());
    EXPECT_TRUE(planned.faults.empty()) << describe(planned.faults, "");
    for (const auto& [path, text] : planned.edits) {
      mine.write(path, text.value());
    }
  };
  change(newer.path() / "areas/support/area.json", R"("shapes": {)", R"("shapes": {)" + shape);
  update();
  change(mine.path() / "areas/support/area.json", shape, "");
  change(mine.path() / "areas/orders/area.json", R"("shapes": {)", R"("shapes": {)" + shape);
  change(newer.path() / "areas/support/area.json", "Old.", "New.");
  update();
  const auto spec = must_load(mine.path());
  EXPECT_EQ(spec->shape("q")->area, "orders");
  EXPECT_EQ(spec->shape("q")->say, "New.");
}

TEST(NewPages, TakeTheOwnersWordsAndSkipTheShapesThatTheyDeleted) {
  const Scratch mine;
  const Scratch newer;
  const auto spec_with = [](const std::string& shapes) {
    return R"({"decant": 1, "business": {"name": "T"}, "shapes": {"help": {"asks": "Help", "shapes": {)" +
           shapes + "}}}}";
  };
  const std::string same = R"("same": {"asks": "S", "say": "Same."})";
  const std::string began = spec_with(
      R"("edited": {"asks": "E", "say": "Old."}, "gone": {"asks": "G", "say": "Gone."}, )" + same);
  mine.write(kBaseFile, to_json(record_base("blank", {{"spec.json", began}})));
  mine.write("spec.json",
             spec_with(R"("edited": {"asks": "E", "say": "Mine.\nAll mine."}, )" + same));
  newer.write(
      "spec.json",
      spec_with(R"("edited": {"asks": "E", "address": "e"}, "gone": {"asks": "G", "address": "g"},
                                        "same": {"asks": "S", "address": "s"})"));
  for (const char* page : {"e", "g", "s"}) {
    newer.write(Path("pages/help") / (std::string(page) + ".md"), "# Theirs\n\nNew.\n");
  }
  const Update planned = must(plan_update(mine.path(), newer.path(), Side::mine));
  EXPECT_TRUE(planned.merging.conflicts.empty());
  must(apply_edits(mine.path(), planned.edits));
  const auto spec = must_load(mine.path());
  EXPECT_EQ(spec->shape("edited")->page->text, "Mine.\nAll mine.");
  EXPECT_EQ(spec->shape("same")->page->text, "New.");
  EXPECT_TRUE(spec->pages.empty());
}

}  // namespace
}  // namespace decant
