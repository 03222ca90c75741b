#include "interpret/fitted.hpp"

#include <gmock/gmock.h>

#include "interpret/spelling.hpp"
#include "tests/support/model.hpp"

namespace decant {
namespace {

std::string layer_bytes(uint32_t outputs, uint32_t inputs, const std::vector<float>& weights) {
  const std::array counts{outputs, inputs};
  return std::string(reinterpret_cast<const char*>(counts.data()), sizeof counts)
      .append(reinterpret_cast<const char*>(weights.data()), weights.size() * sizeof(float));
}

TEST(Network, RectifiesBetweenLayersOnly) {
  const Network network(layer_bytes(2, 1, {1, 0, -1, 0}) + layer_bytes(1, 2, {-1, -2, 1}));
  EXPECT_THAT(network.run(std::array{3.0F}), testing::ElementsAre(-2));
  EXPECT_THAT(network.run(std::array{-3.0F}), testing::ElementsAre(-5));
}

TEST(Network, HasNoLayersFromBytesThatDoNotFit) {
  const std::string layer = layer_bytes(2, 1, {1, 0, -1, 0});
  for (const std::string& bytes : {layer.substr(1), layer + "x", layer + layer}) {
    EXPECT_EQ(Network(bytes).inputs(), 0);
  }
}

TEST(Fitted, IsFittedToTheEncoderThatShips) {
  EXPECT_TRUE(is_fitted_to(test_encoder()));
}

TEST(Spelling, KeepsOffsetsIntoWhatWasTyped) {
  const Spelling spelling({{nullptr, {"cancel my appointment today"}}}, test_encoder());
  const std::string typed = "cancell my apointment today";
  const Corrected corrected = spelling.correct(typed);
  ASSERT_EQ(corrected.text, "cancel my appointment today");
  Tokenized tokenized;
  test_encoder().tokenize(corrected.text, tokenized);
  corrected.restore_offsets(tokenized);
  Strings words;
  for (const EncodedWord& word : tokenized.words) {
    words.push_back(typed.substr(word.begin, word.end - word.begin));
  }
  EXPECT_THAT(words, testing::ElementsAre("cancell", "my", "apointment", "today"));
}

}  // namespace
}  // namespace decant
