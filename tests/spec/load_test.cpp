#include "spec/load.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "tests/support/apps.hpp"

namespace decant {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Faults faults_in(const std::string& members) {
  const Scratch folder;
  write_spec(folder, members);
  const auto spec = load_spec(folder.path());
  return spec ? Faults() : spec.error();
}

TEST(Loading, TheShopInheritsGuardsAndData) {
  const auto spec = must_load(shop_folder());
  EXPECT_THAT(spec->shape("spend")->allow, ElementsAre("customer", "staff"));
  EXPECT_TRUE(has(spec->shape("checkout")->writes, "order"));
  EXPECT_FALSE(has(spec->shape("findProducts")->reads, "order"));
  EXPECT_EQ(spec->top_area(*spec->shape("checkout"))->name, "purchase");
  EXPECT_EQ(spec->shape("showProduct")->address->path, "/product");
  EXPECT_EQ(spec->newcomer(), "stranger");
}

TEST(Loading, NeedsOnlyANameAndAShape) {
  EXPECT_THAT(faults_in(R"("shapes": {"hello": {"asks": "Say hello"}})"), IsEmpty());
}

TEST(Loading, ReportsEveryFaultAtOnceWithItsLine) {
  const Faults faults = faults_in(R"(
    "entities": {"a": {"fields": {"n": "int"}}, "b": {"fields": {"n": "int"}}},
    "personas": {"member": {"when": "identity.email != null"}, "guest": {"when": "true"}},
    "shapes": {"club": {"asks": "Club", "allow": ["member"], "data": {"write": ["a"]}, "shapes": {
      "typo": {"asks": "x", "exampels": []},
      "wide": {"asks": "x", "allow": ["guest"]},
      "leaves": {"asks": "x", "plan": [{"call": "b.list"}]},
      "writes": {"asks": "x", "plan": [{"call": "a.insert", "with": {"n": 1}}]},
      "ring": {"asks": "x", "plan": [{"id": "p", "call": "a.get", "with": {"id": "$q.id"}},
                                     {"id": "q", "call": "a.get", "with": {"id": "$p.id"}}]},
      "club": {"asks": "x"},
      "twice": {"asks": "x", "asks": "y"}
    }}})");
  Strings found;
  for (const Fault& fault : faults) {
    found.push_back(std::to_string(fault.line) + " " + fault.code);
    EXPECT_EQ(fault.file, "spec.json");
    EXPECT_NE(fault.fix, "");
  }
  EXPECT_THAT(found,
              ElementsAre("5 unknown_key", "6 widens_parent", "7 outside_data", "8 read_writes",
                          "9 cycle", "11 duplicate_name", "12 duplicate_key"));
  EXPECT_THAT(faults[0].fix, HasSubstr("\"examples\""));
}

TEST(Loading, NamesEachKindOfFault) {
  const std::string entities = R"("entities": {"a": {"fields": {"n": "int", "slug": "string"}}}, )";
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("x": {})", "missing_key"},
      {R"("x": {"asks": 3})", "wrong_kind"},
      {R"("pour": {"asks": "x"})", "bad_name"},
      {R"("x": {"asks": "x", "input": {"n": "integer"}})", "unknown_type"},
      {R"("x": {"asks": "x", "input": {"n": "int=many"}})", "bad_default"},
      {R"*("x": {"asks": "x", "examples": ["[two](qty)"]})*", "unknown_name"},
      {R"("x": {"asks": "x", "plan": [{"call": "a.lst"}]})", "unknown_name"},
      {R"("x": {"asks": "x", "say": "Hello $who"})", "unknown_reference"},
      {R"("x": {"asks": "x", "suggest": "identity.mail"})", "bad_predicate"},
      {R"("x": {"asks": "x", "compose": ["x"]})", "cycle"},
      {R"("x": {"asks": "x", "plan": [{"call": "x"}]})", "cycle"},
      {R"("x": {"asks": "x", "effect": "write", "address": "x"})", "bad_address"},
      {R"("x": {"asks": "x", "effect": "write", "confirm": false})", "wrong_kind"},
      {R"("x": {"asks": "x", "compose": ["y"]}, "y": {"asks": "y", "effect": "write"})",
       "not_a_read"},
      {R"("p": {"asks": "p", "shapes": {"x": {"asks": "x", "data": {"read": ["a"]}}}})",
       "widens_parent"},
      {R"("p": {"asks": "p", "vessels": ["note"], "shapes": {"x": {"asks": "x", "vessel": "list"}}})",
       "widens_parent"},
      {R"("p": {"asks": "p", "shapes": {"x": {"asks": "x", "input": {"a": "a"}, "address": "$a.slug"}}})",
       "bad_address"},
  };
  for (const auto& [shapes, code] : cases) {
    const Faults faults = faults_in(fmt::format(R"({}"shapes": {{{}}})", entities, shapes));
    ASSERT_EQ(faults.size(), 1) << shapes << "\n" << describe(faults, "");
    EXPECT_EQ(faults[0].code, code) << shapes;
  }
}

TEST(Loading, AreasNestEightDeep) {
  const auto nested = [](int depth) {
    std::string shapes = R"({"leaf": {"asks": "x"}})";
    for (int i = 0; i < depth; ++i) {
      shapes = fmt::format(R"({{"a{}": {{"asks": "x", "shapes": {}}}}})", i, shapes);
    }
    return faults_in("\"shapes\": " + shapes);
  };
  EXPECT_THAT(nested(8), IsEmpty());
  EXPECT_EQ(nested(9).at(0).code, "too_deep");
}

TEST(Loading, BrokenJsonGivesItsLine) {
  const Faults faults = faults_in("\n// a comment\n\"shapes\": {\"a\": {\"asks\": \"x\",}}");
  ASSERT_EQ(faults.size(), 1);
  EXPECT_EQ(faults[0].code, "invalid_json");
  EXPECT_EQ(faults[0].line, 3);
}

TEST(Loading, ReadsAFileSavedOnWindows) {
  const Scratch folder;
  folder.write("spec.json",
               "\xEF\xBB\xBF{\"decant\": 1,\r\n\"business\": {\"name\": \"Café\"},\r\n"
               "\"shapes\": {\"a\": {\"asks\": \"x\"}}}\r\n");
  EXPECT_EQ(must_load(folder.path())->business.name, "Café");
}

TEST(Loading, TakesMarksOutOfExamplesAndLearnsWhatIsSearched) {
  const Scratch folder;
  write_spec(folder, R"*(
    "entities": {"a": {"search": ["name"], "facets": ["hue"], "fields": {"name": "string", "hue": "string"}}},
    "shapes": {"find": {"asks": "x", "data": {"read": ["a"]}, "input": {"q": "string", "hue": "string?"},
      "examples": ["any [red](hue) [mugs](q) [sic]"],
      "plan": [{"call": "a.search", "with": {"text": "$q", "hue": "$hue"}}]}})*");
  const auto spec = must_load(folder.path());
  const Shape& find = *spec->shape("find");
  EXPECT_EQ(find.examples[0].text, "any red mugs [sic]");
  EXPECT_EQ(find.examples[0].marks.at(1).begin, 8);
  EXPECT_EQ(find.input[0].searches, "a");
  EXPECT_EQ(find.input[1].facet, "a.hue");
}

}  // namespace
}  // namespace decant
