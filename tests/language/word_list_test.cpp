#include "language/word_list.hpp"

#include <gmock/gmock.h>

#include "language/sentence.hpp"

namespace decant {
namespace {

TEST(WordList, ReadsEntriesAndValuesUnderHeadings) {
  const WordLists lists = parse_word_lists(
      "stray\n[some]\n# no entry\n a | b c \n\none | 1 = x | y = z\n[empty]", "file.");
  EXPECT_THAT(lists.at("file.some").entries(), testing::ElementsAre("a", "b c", "one", "1"));
  EXPECT_EQ(lists.at("file.some").value("1"), "x | y = z");
  EXPECT_EQ(lists.at("file.some").value("a"), "");
  EXPECT_THAT(lists.at("file.empty").entries(), testing::IsEmpty());
}

TEST(WordList, IsFoundByFileAndHeading) {
  EXPECT_TRUE(word_list("words.stop").has("the"));
  EXPECT_THROW(word_list("words.missing"), std::logic_error);
}

TEST(WordList, MatchesItsLongestPhraseInASentence) {
  const WordList list = parse_word_lists("[l]\nup | up to | to go", "").at("l");
  const Sentence sentence("Up to 5");
  EXPECT_EQ(sentence.phrase_at(0, list), 2);
  EXPECT_EQ(sentence.phrase_at(1, list), 0);
  EXPECT_EQ(sentence.phrase_before(2, list), 2);
  EXPECT_EQ(sentence.phrase_before(1, list), 1);
  EXPECT_EQ(sentence.phrase(0, 2), "up to");
}

}  // namespace
}  // namespace decant
