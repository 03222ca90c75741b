#include <gmock/gmock.h>

#include "tests/support/apps.hpp"
#include "tests/support/models.hpp"
#include "tools/eval/eval_report.hpp"

namespace decant {
namespace {

using testing::HasSubstr;

Result<TalkEvaluation> shop_talks_scored(std::string_view lines) {
  const auto spec = must_load(shop_folder());
  const Scratch folder;
  const auto talks = TRY(read_talks(folder.write("talks.jsonl", lines), *spec));
  return evaluate_talks(talks, spec, test_models(), "");
}

TEST(TalkEval, CountsTurnsConversationsAndWrongWrites) {
  const TalkEvaluation scored = must(shop_talks_scored(
      R"({"turns": [{"say": "show my cart", "want": {"shape": "viewCart"}},)"
      R"( {"say": "thanks", "kind": "aside", "want": {}}]})"
      "\n"
      R"({"turns": [{"say": "show my cart", "want": {"shape": "viewCart"}},)"
      R"( {"say": "add the cedar candle to my cart", "want": {"shape": "orderHistory"}}]})"));
  EXPECT_EQ(scored.turns.count, 3);
  EXPECT_EQ(scored.turns.of, 4);
  EXPECT_EQ(scored.talks.count, 1);
  EXPECT_EQ(scored.wrong_writes.count, 1);
  EXPECT_EQ(evaluation_as_json(scored, Misses::omit)["needExamples"],
            Value(Strings{"orderHistory"}));
  EXPECT_THAT(evaluation_as_text(scored, Misses::list), HasSubstr("line 2: add the cedar candle"));
}

TEST(TalkEval, PressesAConfirmationAndJudgesWhatFollows) {
  const TalkEvaluation scored = must(shop_talks_scored(
      R"({"turns": [{"say": "add two cedar candles to my cart",)"
      R"( "want": {"propose": {"shape": "addToCart", "qty": 2}}}, {"confirm": true},)"
      R"( {"say": "show my cart", "want": {"holds": [{"qty": 2}], "says": ["cedar"]}},)"
      R"( {"say": "show my cart", "want": {"holds": [{"qty": 3}]}}]})"));
  EXPECT_EQ(scored.turns.count, 2);
  EXPECT_EQ(scored.wrong_writes.count, 0);
}

TEST(TalkEval, NamesTheLineOfAMislabelledTurn) {
  const auto scored =
      shop_talks_scored("\n{\"turns\": [{\"say\": \"hi\", \"want\": {\"sho\": []}}]}");
  ASSERT_FALSE(scored);
  EXPECT_THAT(scored.error().message, HasSubstr("talks.jsonl:2: `want` has no key \"sho\""));
}

}  // namespace
}  // namespace decant
