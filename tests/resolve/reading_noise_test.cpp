#include <random>

#include "base/text.hpp"
#include "tests/resolve/reader.hpp"

namespace decant {
namespace {

/// Seeded jumbles of the words that the readers look for, and of bytes that are not text.
std::string jumble(std::mt19937& random) {
  static const Strings pieces = split(
      "the|one|two|a|dozen|hundred|1|31|0|78/72/6|2027-02-30|99999999999999999999|7:30|1.2.3|-|/|,|"
      ":|$|€|#|and|to|from|between|not|under|first|last|3rd|it|both|other|blue|size|mug|trail 2 "
      "lamp|March|friday|next|week|nights|ago|pm|name|is|zip|address|note|ship to|ann@example.com|"
      "@|us|express|🎁|\xff|\n|'|more|cheaper|page|any",
      '|');
  std::string text;
  for (size_t left = random() % 9; left > 0; --left) {
    text += pieces[random() % pieces.size()] + (random() % 5 == 0 ? "" : " ");
  }
  return text;
}

TEST(ReadingNoise, GivesOrderedMentionsAndOnlyTheShapesOwnArguments) {
  const Spec& spec = *unchanged_shop().spec;
  Reader reader(unchanged_shop());
  reader.situation.last_shape = "findProducts";
  reader.situation.screen = {{"", "product", {"camp-mug", "cedar-candle"}}};
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const std::string text = jumble(random);
    SCOPED_TRACE(text);
    reader.read(text, [&](const Reading& reading) {
      size_t end = 0;
      for (const Mention& mention : reading.mentions()) {
        EXPECT_TRUE(end <= mention.begin && mention.begin < mention.end &&
                    mention.end <= text.size());
        end = mention.end;
      }
      must(reading.refinement());
      for (const char* name :
           {"findProducts", "addToCart", "compareProducts", "checkout", "spend"}) {
        const Shape& shape = *spec.shape(name);
        Record said = must(reading.arguments_for(shape)).said;
        const std::string& awaited = shape.input[random() % shape.input.size()].name;
        said.merge(must(reading.answer({shape, {}, awaited})).arguments.said);
        for (const auto& [argument, value] : said) {
          EXPECT_TRUE(named(shape.input, argument)) << argument;
        }
      }
    });
  }
}

}  // namespace
}  // namespace decant
