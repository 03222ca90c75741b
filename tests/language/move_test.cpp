#include "language/move.hpp"

#include <gtest/gtest.h>

#include "base/value.hpp"
#include "language/assent.hpp"

namespace decant {
namespace {

TEST(Moves, AreReadFromStockPhrasesAlone) {
  const std::vector<std::pair<Move, Strings>> cases{
      {Move::greeting, {"Hello!", "hi there", "ok good evening"}},
      {Move::thanks, {"lovely, cheers", "thanks so much 🙏", "got it"}},
      {Move::farewell, {"thanks, bye"}},
      {Move::hesitation, {"wait", "hmm", "hang on, not yet", "yes, but give me a minute"}},
      {Move::something_else, {"no, something else"}},
      {Move::undo, {"undo that please"}},
      {Move::leave, {"get me out of this"}},
      {Move::none, {"", "no", "wait, make it three", "thanks, and two mugs", "Hope Street"}}};
  for (const auto& [move, texts] : cases) {
    for (const std::string& text : texts) {
      EXPECT_EQ(read_move(text), move) << text;
    }
  }
}

TEST(Assent, IsOnlyAPlainYes) {
  for (const char* text : {"k 👎", "yes ❌", "sure 🙄", "ok...", "um ok", "yes :("}) {
    EXPECT_EQ(read_assent(text), Assent::none) << text;
  }
  EXPECT_EQ(read_assent("yes" + std::string(300, '!') + " but not now"), Assent::none);
  EXPECT_EQ(read_assent("yes 👍🏽"), Assent::yes);
}

TEST(Assent, TakesHesitationForNeitherYesNorNo) {
  for (const char* text : {"wait", "not yet", "no wait", "ok hang on"}) {
    EXPECT_EQ(read_assent(text), Assent::none) << text;
  }
}

}  // namespace
}  // namespace decant
