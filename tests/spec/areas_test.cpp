// An application that is laid out by area reads as one spec does.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "base/text.hpp"
#include "spec/examples_file.hpp"
#include "tests/support/apps.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

class ByArea : public testing::Test {
 protected:
  ByArea() {
    write_spec(folder, R"("shapes": {"desk": {"from": "areas/desk"}})");
    folder.write("areas/desk/area.json",
                 R"({"asks": "The desk", "calls": {"stamp": {"effect": "read"}},
      "shapes": {"fee": {"asks": "The fee", "input": {"days": "int"},
                         "plan": [{"call": "lateFee"}, {"call": "stamp"}, {"call": "totals"}]}}})");
    folder.write("areas/desk/late_fee.lua", "return function() return require('rates') end");
    folder.write("areas/desk/stamp.lua", "return function() return 1 end");
    folder.write("areas/desk/totals.sql", "SELECT 1");
    folder.write("calls/rates.lua", "return 2");
  }

  std::string faults() const {
    const auto spec = load_spec(folder.path());
    return spec ? "" : describe(spec.error(), "");
  }

  Scratch folder;
};

TEST_F(ByArea, CallsAreFoundByTheirFilesNames) {
  const auto spec = must_load(folder.path());
  EXPECT_EQ(spec->call("lateFee")->file, "areas/desk/late_fee.lua");
  EXPECT_TRUE(spec->call("lateFee")->modules->contains("calls/rates.lua"));
  EXPECT_EQ(spec->call("stamp")->effect, Effect::read);
  EXPECT_EQ(spec->call("totals")->kind, Call::Kind::sql);
  EXPECT_EQ(spec->call("rates"), nullptr);
}

TEST_F(ByArea, ExamplesReadTheSameHoweverTheyWereSaved) {
  folder.write("areas/desk/examples.txt",
               "\xEF\xBB\xBF// A note\r\n## fee \r\n  [3](days) days late\r\n\r\n#1001 is overdue");
  folder.write("examples.txt", "# unsupported\nsell me a book\n");
  const auto spec = must_load(folder.path());
  const std::vector<Example>& examples = spec->shape("fee")->examples;
  ASSERT_EQ(examples.size(), 2);
  EXPECT_EQ(examples[0].text, "3 days late");
  EXPECT_EQ(examples[0].marks.at(0).argument, "days");
  EXPECT_EQ(spec->unsupported, Strings{"sell me a book"});
}

TEST_F(ByArea, AFaultNamesItsOwnFileAndLine) {
  folder.write("areas/desk/examples.txt", "stray\n# fea\nhow much\n# fee\n[3](weeks) late\n");
  EXPECT_THAT(faults(), testing::AllOf(HasSubstr("examples.txt:1: this sentence stands under no"),
                                       HasSubstr("examples.txt:2: there is no shape \"fea\""),
                                       HasSubstr("examples.txt:5: \"fee\" has no argument")));
  folder.write("areas/desk/area.json",
               "{\"asks\": \"D\",\n\"shapes\": {\"again\": {\"from\": \"areas/desk\"}}}");
  EXPECT_THAT(faults(), HasSubstr("areas/desk/area.json:2: the area \"again\""));
  write_spec(folder, R"("shapes": {"desk": {"from": "../desk"}})");
  EXPECT_THAT(faults(), HasSubstr("there is no ../desk/area.json in the application"));
}

RC_GTEST_PROP(ExamplesFile, AppendingChangesOnlyOneHeadingsSentences, ()) {
  const auto piece =
      rc::gen::element<std::string>("# a\n", "# b\r\n", "#", "//", "\n", " ", "one", "[x](y)");
  const std::string text = join(*rc::gen::container<Strings>(piece), "");
  const auto sentences_in = [](const std::string& whole) {
    std::multiset<std::string> all;
    for (const JsonText& section : read_examples(whole).children) {
      for (const std::string& sentence : section.value().strings()) {
        all.insert(section.name + ": " + sentence);
      }
    }
    return all;
  };
  auto expected = sentences_in(text);
  expected.insert("a: taught");
  RC_ASSERT(sentences_in(append_example(text, "a", "taught")) == expected);
}

}  // namespace
}  // namespace decant
