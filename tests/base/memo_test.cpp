#include "base/memo.hpp"

#include <gtest/gtest.h>

namespace decant {
namespace {

TEST(Memo, KeepsWhatComesOftenAndForgetsTheRest) {
  Memo<std::string> memo(2);
  std::string made;
  for (const char letter : std::string("abacadaeab")) {
    const std::string text(1, letter);
    EXPECT_EQ(memo.of(text, [&] { return made += text, text + "!"; }), text + "!");
  }
  EXPECT_EQ(made, "abcdeb");
}

}  // namespace
}  // namespace decant
