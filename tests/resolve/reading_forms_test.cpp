#include "language/assent.hpp"
#include "tests/resolve/reader.hpp"

namespace decant {
namespace {

void expect_at_checkout(const std::string& awaited, const Readings& cases) {
  Reader(unchanged_shop()).expect_answers("checkout", {}, awaited, cases);
}

TEST(ReadingAnswers, TheAwaitedField) {
  expect_at_checkout("name", {{"Will Smith", "'name':'Will Smith','maybe':true"},
                              {"I'm Ann Lee.", "'name':'Ann Lee'"},
                              {"José Núñez, Jr.", "'name':'José Núñez, Jr.','maybe':true"},
                              {"what's in my cart?", ""}});
  expect_at_checkout("email", {{"it's Ann@Example.com.", "'email':'ann@example.com'"},
                               {"ann@example", "'email':'ann@example','maybe':true"}});
  expect_at_checkout("street",
                     {{"12 Canada Way", "'street':'12 Canada Way','maybe':true"},
                      {"12 Alder Way, Apt 4", "'street':'12 Alder Way, Apt 4','maybe':true"},
                      {"1200 Oak", "'street':'1200 Oak','maybe':true"}});
  expect_at_checkout("city", {{"New South Wales", "'city':'New South Wales','maybe':true"},
                              {"Normal", "'city':'Normal','maybe':true"},
                              {"blue mugs", ""}});
  expect_at_checkout("postcode", {{"97205", "'postcode':'97205'"},
                                  {"SW1A 1AA", "'postcode':'SW1A 1AA'"},
                                  {"abc", "'postcode':'abc','maybe':true"},
                                  {"actually, where is my last order?", ""}});
  expect_at_checkout("country", {{"the USA", "'country':'US'"},
                                 {"us", "'country':'US'"},
                                 {"germny", "'country':'DE'"},
                                 {"France", "'country':'France','maybe':true"}});
}

TEST(ReadingAnswers, LabelledFields) {
  expect_at_checkout(
      "name",
      {{"my email address is ann@example.com", "'email':'ann@example.com'"},
       {"My name is Ann Lee and my zip is 97205", "'name':'Ann Lee','postcode':'97205'"},
       {"Ann Lee, email ann@example.com", "'name':'Ann Lee','email':'ann@example.com'"},
       {"name: Ann Lee\ncity: Salem\ncountry: Canada",
        "'name':'Ann Lee','city':'Salem','country':'CA'"},
       {"name Ann Lee city Salem zip 97301", "'name':'Ann Lee','city':'Salem','postcode':'97301'"},
       {"sorry, the city is Salem not Portland", "'city':'Salem'"},
       {"wrong zip, it's 97206", "'postcode':'97206'"},
       {"change the address", "'street':null"},
       {"no gift note", "'giftNote':null"},
       {"change the city to St. Louis", "'city':'St. Louis'"}});
}

TEST(ReadingAnswers, AWholeAddress) {
  const std::string alder = "'street':'12 Alder Way','city':'Portland','postcode':'97205'";
  expect_at_checkout(
      "name", {{"Ann Lee, ann@example.com, 12 Alder Way, Portland, OR 97205, USA",
                "'region':'OR','name':'Ann Lee','email':'ann@example.com','country':'US'," + alder},
               {"Ann Lee ann@example.com", "'name':'Ann Lee','email':'ann@example.com'"},
               {"ship it to 12 Alder Way, Portland 97205", alder},
               {"my shipping address is 12 Alder Way, Portland, 97205", alder}});
  expect_at_checkout(
      "street", {{"12 Alder Way Portland 97205 US", alder + ",'country':'US'"},
                 {"Flat 2, 10 Downing Street, London SW1A 2AA, United Kingdom",
                  "'street':'Flat 2, 10 Downing Street','city':'London','postcode':'SW1A "
                  "2AA','country':'GB'"},
                 {"Hauptstraße 5\n10115 Berlin\nDeutschland",
                  "'street':'Hauptstraße 5','city':'Berlin','postcode':'10115','country':'DE'"}});
  expect_at_checkout(
      "city", {{"Portland, OR 97205", "'city':'Portland','region':'OR','postcode':'97205'"}});
}

TEST(ReadingAnswers, FreeTextIsKeptWhole) {
  const std::string note = "Stop by soon, and check out the garden!";
  for (const char* awaited : {"", "postcode"}) {
    expect_at_checkout(
        awaited, {{"gift note: " + note, "'giftNote':'" + note + "'"},
                  {"add a note saying \"My name is Ann 🎁\"", "'giftNote':'My name is Ann 🎁'"}});
  }
  expect_at_checkout("giftNote", {{note, "'giftNote':'" + note + "','maybe':true"}});
  Reader(unchanged_shop())
      .expect_arguments("checkout", {{"check out with express shipping, gift note: Be quick",
                                      "'delivery':'express','giftNote':'Be quick'"}});
}

TEST(ReadingAnswers, ACodeOrANoteIsTakenWhole) {
  expect_at_checkout("", {{"apply code hello", "'discountCode':'hello'"},
                          {"AUTUMN15", "'discountCode':'AUTUMN15'"},
                          {"pop a note in saying see you at 5", "'giftNote':'see you at 5'"}});
  Reader(unchanged_shop())
      .expect_answers(
          "markShipped", {}, "",
          {{"tracking 9Z 123 BB2 07 5555 0001", "'tracking':'9Z 123 BB2 07 5555 0001'"}});
}

TEST(ReadingAnswers, AMessageMayMentionWhatAShapeDoes) {
  const Scratch folder;
  write_spec(folder, R"("shapes": {"write": {"asks": "Send a message", "say": "Sent",
                                              "input": {"text": "text", "day": "date?"}}})");
  Stocked app(folder.path());
  const std::string text = "Could you move my booking to Friday and ring me?";
  Reader(app).expect_answers("write", {}, "text", {{text, "'text':'" + text + "'"}, {"hmm", ""}});
}

TEST(ReadingAnswers, CorrectionsAtAConfirmation) {
  expect_at_checkout("", {{"make it express", "'delivery':'express'"},
                          {"no insurance please", "'insurance':false"},
                          {"add insurance", "'insurance':true"},
                          {"how much is the insurance?", ""},
                          {"do you ship to Canada?", ""},
                          {"don't place the order", ""},
                          {"vbnq zzrt", ""}});
  Reader reader(unchanged_shop());
  reader.situation.screen = {{"", "product", {"ridge-fleece"}}};
  reader.expect_answers(
      "addToCart",
      {{"product", "ridge-fleece"}, {"variant", "ridge-fleece-blue-medium"}, {"qty", 2}}, "",
      {{"change that to 40", "'qty':40"},
       {"no, just one", "'qty':1"},
       {"one more", "'qty':3"},
       {"3, not 2", "'qty':3"},
       {"in green instead", "'color':'Green','variant':'ridge-fleece-green-medium'"},
       {"make it pink", "'color':'Pink','variant':null"},
       {"the cedar candle instead", "'product':'cedar-candle','variant':null"},
       {"add four candles", ""},
       {"show me green mugs", ""},
       {"I don't want it", ""},
       {"vbnq zzrt", ""}});
}

TEST(ReadingAnswers, ChoosingAnOption) {
  Reader reader(unchanged_shop());
  reader.situation.screen = {
      {"",
       "variant",
       {"ridge-fleece-blue-small", "ridge-fleece-blue-medium", "ridge-fleece-blue-large"}},
      {"", "product", {"ridge-fleece"}}};
  reader.expect_answers("addToCart", {{"product", "ridge-fleece"}, {"color", "Blue"}}, "variant",
                        {{"the second one", "'variant':'ridge-fleece-blue-medium'"},
                         {"3", "'variant':'ridge-fleece-blue-large'"},
                         {"large please", "'size':'Large','variant':'ridge-fleece-blue-large'"},
                         {"the small one", "'size':'Small','variant':'ridge-fleece-blue-small'"},
                         {"M", "'size':'Medium','variant':'ridge-fleece-blue-medium'"},
                         {"the ninth", "'?variant':'off screen'"}});
  reader.situation.screen = {{"", "product", {"cedar-candle", "lavender-candle"}}};
  reader.expect_answers("addToCart", {{"qty", 6}}, "product",
                        {{"lavender", "'product':'lavender-candle'"},
                         {"the first", "'product':'cedar-candle'"},
                         {"the $12 one", "'product':'cedar-candle'"}});
}

TEST(Replies, AssentIsTheWholeMessage) {
  const std::vector<std::pair<Assent, Strings>> cases{
      {Assent::yes, {"yes", "Yep!", "yes please", "OK, go ahead 👍"}},
      {Assent::no, {"no", "No thanks.", "nope, not now"}},
      {Assent::cancel, {"forget it", "no, cancel that", "ok never mind"}},
      {Assent::resume, {"carry on", "yes, let's continue"}},
      {Assent::none,
       {"", "thanks", "yes, but in red", "yes?", "yes no", "don't continue", "cancel my order",
        "no insurance", "ok don't continue"}}};
  for (const auto& [assent, texts] : cases) {
    for (const std::string& text : texts) {
      EXPECT_EQ(read_assent(text), assent) << text;
    }
  }
}

TEST(Replies, ANameOrAStreetIsNoRequest) {
  for (const char* text : {"Will Smith", "May Lee", "12 Show Lane", "Reading"}) {
    EXPECT_FALSE(sounds_like_request(text)) << text;
  }
  for (const char* text :
       {"actually, where is my order", "show me mugs", "can I pay later", "mugs?"}) {
    EXPECT_TRUE(sounds_like_request(text)) << text;
  }
}

TEST(Replies, MasksEachRunOfExactlyThatLength) {
  std::string text = "1234567 or 123 456, then 654-321 and 12345";
  EXPECT_EQ(mask_digits(text, 6), "123456");
  EXPECT_EQ(text, "1234567 or ••• •••, then •••-••• and 12345");
  EXPECT_EQ(mask_digits(text, 6), "");
}

TEST(Replies, LeavesTheDigitsOfALongerCodeAlone) {
  std::string text = "tracking RM448210GB";
  EXPECT_EQ(mask_digits(text, 6), "");
  EXPECT_EQ(text, "tracking RM448210GB");
}

}  // namespace
}  // namespace decant
