#include "language/passages.hpp"

#include <gmock/gmock.h>

namespace decant {
namespace {

Strings headed(const std::vector<Passage>& passages) {
  Strings texts;
  for (const Passage& passage : passages) {
    texts.push_back(passage.heading.empty() ? passage.text
                                            : passage.heading + " > " + passage.text);
  }
  return texts;
}

TEST(Passages, EndWhereSentencesDo) {
  EXPECT_THAT(
      headed(passages_of("Dr. Lee opens at 9 a.m. on weekdays. It is 2.5 m (8 ft. long). it folds. "
                         "She said “no.” Really!\nA line")),
      testing::ElementsAre("Dr. Lee opens at 9 a.m. on weekdays.", "It is 2.5 m (8 ft. long).",
                           "it folds.", "She said “no.”", "Really!", "A line"));
}

TEST(Passages, StandUnderTheirHeadingOrQuestionAndKeepTheirLinks) {
  const auto passages = passages_of(
      render_markdown(
          "## Dogs\nYes. Read [the rules](/rules).\n\n**Parking**\n\nFree.\n\nIs there a lift? No.")
          .blocks);
  EXPECT_THAT(headed(passages), testing::ElementsAre("Dogs > Yes.", "Dogs > Read the rules.",
                                                     "Parking > Free.", "Is there a lift? > No."));
  EXPECT_EQ(with_urls({.text = passages[1].text, .links = passages[1].links}),
            "Read the rules (/rules).");
}

}  // namespace
TEST(Passages, OfAListKnowWhatLeadsToIt) {
  const auto passages =
      passages_of(render_markdown("We do not take:\n\n- glass\n\n1. Ring\n\nThanks.").blocks);
  ASSERT_EQ(passages.size(), 4);
  EXPECT_EQ(passages[1].lead + passages[1].marker, "We do not take:• ");
  EXPECT_EQ(passages[1].section, passages[0].section);
  EXPECT_EQ(passages[2].lead + passages[3].lead, "");
}

}  // namespace decant
