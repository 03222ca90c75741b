#include <gmock/gmock.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "rows/open.hpp"
#include "tests/support/apps.hpp"
#include "tests/support/model.hpp"
#include "tools/eval/bench.hpp"
#include "tools/eval/eval_report.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

struct ExaminedApp {
  explicit ExaminedApp(const Path& folder) : spec(must_load(folder)) {}

  std::shared_ptr<const Spec> spec;
  std::unique_ptr<Store> store = must(open_store_copy("", *spec));
  Listener listener = must(Listener::open(spec, shared_test_encoder(), *store));
};

const ExaminedApp& examined_shop() {
  static const ExaminedApp shop(shop_folder());
  return shop;
}

Result<std::vector<Case>> shop_cases_from(std::string_view lines) {
  const Scratch folder;
  return read_cases(folder.write("cases.jsonl", lines), *examined_shop().spec);
}

std::vector<Case> shop_cases() {
  const Spec& spec = *examined_shop().spec;
  return must(read_cases(spec.folder / "eval/cases.jsonl", spec));
}

Evaluation shop_scored_on(const std::string& file) {
  const Spec& spec = *examined_shop().spec;
  return must(evaluate_cases(examined_shop().listener, must(read_cases(spec.folder / file, spec))));
}

TEST(Eval, HoldsTheShopToItsAccuracyOnHeldOutSentences) {
  const Evaluation result = shop_scored_on("eval/fresh.jsonl");
  SCOPED_TRACE(evaluation_as_text(result, Misses::omit));
  EXPECT_GE(result.accuracy.of, 300);
  EXPECT_GE(result.accuracy.percent(), 92);
  EXPECT_GE(result.refused.percent(), 85);
  EXPECT_LT(result.wrong_writes.percent(), 1.5);
  EXPECT_GE(shop_scored_on("eval/test.jsonl").argument_f1(), 88);
}

TEST(Eval, CountsEachKindOfMiss) {
  const auto cases = must(shop_cases_from(R"(
{"text": "add two Diner Mugs to my cart", "shape": "addToCart", "args": {"product": "diner-mug", "qty": 3}}
{"text": "take me to the checkout", "shape": "viewCart", "tags": ["mislabelled"]}
{"text": "proceed to payment", "shape": "viewCart", "tags": ["mislabelled"]}
{"text": "what's in my basket", "shape": null}
{"text": "vbnq zzrt", "shape": null}
)"));
  const Evaluation result = must(evaluate_cases(examined_shop().listener, cases));
  const Value report = evaluation_as_json(result, Misses::list);
  EXPECT_EQ(report.at("accuracy.percent"), Value(40));
  EXPECT_EQ(report.at("answered.count"), Value(1));
  EXPECT_EQ(report.at("refused.percent"), Value(50));
  EXPECT_EQ(report.at("wrongWrites.count"), Value(2));
  EXPECT_EQ(report.at("arguments.f1"), Value(50));
  EXPECT_EQ(report.at("tags.mislabelled.accuracy.of"), Value(2));
  EXPECT_EQ(report.at("misses.0.line"), Value(2));
  EXPECT_THAT(evaluation_as_text(result, Misses::omit), HasSubstr("2  viewCart -> checkout"));
}

TEST(Eval, NamesTheLineOfABadCase) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"{not json", ""},
      {"[]", "`text`"},
      {R"({"text": "hi"})", "`shape` is missing"},
      {R"({"text": "hi", "shape": "viewCrt"})", "did you mean \"viewCart\""},
      {R"({"text": "hi", "shape": 3})", "no shape 3"},
      {R"({"text": "hi", "shape": null, "area": "attic"})", "no area \"attic\""},
      {R"({"text": "hi", "shape": null, "persona": "king"})", "no persona \"king\""},
      {R"({"text": "hi", "shape": null, "listed": [1]})", "`listed` must be"},
      {R"({"text": "hi", "shape": "help", "args": {"qty": 1}})", "no argument \"qty\""}};
  for (const auto& [line, message] : faults) {
    const auto cases = shop_cases_from("{\"text\": \"hi\", \"shape\": \"help\"}\r\n\r\n" + line);
    ASSERT_FALSE(cases) << line;
    EXPECT_THAT(cases.error().message, HasSubstr("cases.jsonl:3: "));
    EXPECT_THAT(cases.error().message, HasSubstr(message));
  }
  EXPECT_FALSE(shop_cases_from("\n"));
}

TEST(Bench, SplitsTurnsAndBeatsWordMatching) {
  std::vector<Case> cases = shop_cases();
  std::erase_if(cases, [](const Case& each) { return each.line % 3 != 0; });
  const auto rows = must(bench_scopes(examined_shop().listener, cases));
  ASSERT_EQ(rows.size(), 5);
  const ScopeFigures& words = rows.back();
  EXPECT_GT(words.all.percent(), 50);
  EXPECT_GT(rows.front().all.percent(), words.all.percent());
  EXPECT_GT(words.staying.of * words.changing.of * words.first.of, 0);
  EXPECT_EQ(words.staying.of + words.changing.of + words.first.of, words.all.of);
}

TEST(Bench, MeasuresNestingWithFewerShapesThanAreas) {
  const Scratch folder;
  write_spec(folder, R"("shapes": {"hours": {"asks": "Hours"}, "prices": {"asks": "Prices"}})");
  const ExaminedApp small(folder.path());
  const Value report = benchmark_as_json(
      {.nesting = must(bench_nesting(small.spec, shared_test_encoder(), *small.store))});
  EXPECT_EQ(report.at("nesting.0.scopes"), Value(3));
  EXPECT_EQ(report.at("nesting.1.scopes"), Value(12));
  EXPECT_EQ(report.at("nesting.2.scopes"), Value(1000));
}

}  // namespace
}  // namespace decant
