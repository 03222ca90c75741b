#include "tests/resolve/reader.hpp"

namespace decant {
namespace {

const std::string kCandles =
    "['beeswax-tapers','cedar-candle','citronella-candle','ember-candle','lavender-candle']";
const std::string kBlueMug = "'product':'camp-mug','variant':'camp-mug-blue','color':'Blue'";

Reader looking_at(const Strings& ids, const std::string& entity = "product") {
  Reader reader(unchanged_shop());
  reader.situation.screen = {{"", entity, ids}};
  return reader;
}

void expect_added(const Readings& cases) {
  Reader(unchanged_shop()).expect_arguments("addToCart", cases);
}

TEST(ReadingRows, AQuantityBesideAPrice) {
  expect_added({{"add three $12 candles", "'product':'cedar-candle','qty':3"},
                {"add 3 of the 12 dollar candles", "'product':'cedar-candle','qty':3"}});
}

TEST(ReadingRows, ANumberInsideAName) {
  expect_added({
      {"add one Trail 2 lamp", "'product':'trail-2-lamp','qty':1"},
      {"add 2 trail 4 lamps", "'product':'trail-4-lamp','qty':2"},
      {"add the trail two lamp", "'product':'trail-2-lamp'"},
      {"add the three-wick candle", "'product':'ember-candle'"},
      {"add three candles", "'qty':3,'?product':" + kCandles},
  });
}

TEST(ReadingRows, NumberWords) {
  expect_added({
      {"I'll take half a dozen candles", "'qty':6,'?product':" + kCandles},
      {"a couple of cedar candles", "'product':'cedar-candle','qty':2"},
      {"two dozen cedar candles", "'product':'cedar-candle','qty':24"},
      {"twenty-one cedar candles", "'product':'cedar-candle','qty':21"},
      {"cedar candle x4", "'product':'cedar-candle','qty':4"},
      {"two pairs of cabin socks", "'product':'cabin-socks','qty':2"},
  });
}

TEST(ReadingRows, ASecondItemIsKept) {
  expect_added({
      {"two blue mugs and four candles please",
       kBlueMug + ",'qty':2,'+':[{'qty':4,'?product':" + kCandles + "}]"},
      {"add the compass, a cedar candle and 2 diner mugs",
       "'product':'brass-compass','+':[{'product':'cedar-candle'},{'product':'diner-mug','qty':2}"
       "]"},
      {"a blue and a red camp mug",
       kBlueMug + ",'+':[{'product':'camp-mug','variant':'camp-mug-red','color':'Red'}]"},
      {"add the compass and a yoga mat", "'product':'brass-compass','+':[{'?product':[]}]"},
      {"I'll take the compass, it's a gift", "'product':'brass-compass'"},
  });
}

TEST(ReadingRows, ByIdPartOfANameSlipCaseOrAccent) {
  Reader(unchanged_shop())
      .expect_arguments("showProduct", {{"CAFE CREME cup", "'product':'cafe-creme-cup'"},
                                        {"open cafe-creme-cup.", "'product':'cafe-creme-cup'"},
                                        {"tell me about the hamock", "'product':'grove-hammock'"},
                                        {"the cast iron tea pot", "'product':'iron-teapot'"},
                                        {"about that raincoat", "'product':'squall-rain-jacket'"},
                                        {"how much is the tea", "'product':'smoked-pine-tea'"},
                                        {"the pour-over set", "'product':'pour-over-set'"},
                                        {"the hearth", "'?product':['hearth-mug','hearth-teapot']"},
                                        {"tell me about the rug", "'?product':[]"}});
}

TEST(ReadingRows, FacetsChooseTheOneChildThatHasThem) {
  expect_added({
      {"the ridge fleece, medium, in blue",
       "'product':'ridge-fleece','variant':'ridge-fleece-blue-medium','color':'Blue','size':'"
       "Medium'"},
      {"a blue ridge fleece", "'product':'ridge-fleece','color':'Blue'"},
  });
}

TEST(ReadingRows, AnOrdinalIsAPlaceOnScreen) {
  for (const std::string entity : {"product", ""}) {
    looking_at({"diner-mug", "cedar-candle", "camp-mug"}, entity)
        .expect_arguments("showProduct", {{"open the third", "'product':'camp-mug'"},
                                          {"the 2nd one", "'product':'cedar-candle'"},
                                          {"teh thrid one", "'product':'camp-mug'"},
                                          {"the middle one", "'product':'cedar-candle'"},
                                          {"number 1", "'product':'diner-mug'"},
                                          {"the fisrt one", "'product':'diner-mug'"},
                                          {"the last one", "'product':'camp-mug'"},
                                          {"second to last", "'product':'cedar-candle'"},
                                          {"the second mug", "'product':'camp-mug'"},
                                          {"the blue one", "'product':'camp-mug','color':'Blue'"},
                                          {"the $14 one", "'product':'camp-mug'"},
                                          {"the cedar one", "'product':'cedar-candle'"},
                                          {"the candle", "'product':'cedar-candle'"},
                                          {"the mug", "'?product':['camp-mug','diner-mug']"}});
  }
  looking_at({"camp-mug", "cedar-candle"})
      .expect_arguments("showProduct", {{"open the third", "'?product':'off screen'"},
                                        {"the cheaper one", "'product':'cedar-candle'"},
                                        {"the more expensive one", "'product':'camp-mug'"},
                                        {"that one", "'?product':['camp-mug','cedar-candle']"}});
}

TEST(ReadingRows, ALoneRowOnScreenIsWhatIsMeant) {
  Reader reader = looking_at({"camp-mug"});
  reader.situation.screen.push_back({"relatedProducts", "product", {"diner-mug", "hearth-mug"}});
  reader.expect_arguments(
      "addToCart",
      {{"add two to my cart", "'product':'camp-mug','qty':2"},
       {"put it in my bag", "'product':'camp-mug'"},
       {"add to basket", "'product':'camp-mug'"},
       {"I'll take one", "'product':'camp-mug','qty':1"},
       {"I'll take the blue one", kBlueMug},
       {"add the mug", "'product':'camp-mug'"},
       {"add the second one", "'product':'hearth-mug'"},
       {"add this and the compass", "'product':'camp-mug','+':[{'product':'brass-compass'}]"},
       {"put a couple in the basket as a present", "'product':'camp-mug','qty':2"},
       {"throw in a cedar candle", "'product':'cedar-candle'"},
       {"add a yoga mat", "'?product':[]"},
       {"add hiking boots", "'?product':[]"}});
  reader.expect_arguments("showProduct", {{"is it waterproof?", "'product':'camp-mug'"},
                                          {"is it good for tea", "'product':'camp-mug'"},
                                          {"what's the capacity", "'product':'camp-mug'"}});
  reader.expect_arguments("productSet", {{"complete the set", "'product':'camp-mug'"}});
  reader.expect_arguments("react",
                          {{"I do not like this", "'product':'camp-mug','reaction':'dislike'"},
                           {"it is hideous", "'product':'camp-mug','reaction':'dislike'"},
                           {"loving it", "'product':'camp-mug','reaction':'like'"}});
  reader.expect_arguments(
      "compareProducts",
      {{"compare it with the diner mug", "'left':'camp-mug','right':'diner-mug'"},
       {"compare to the hearth mug", "'left':'camp-mug','right':'hearth-mug'"}});
}

TEST(ReadingRows, SeveralAreTakenInOrder) {
  Reader reader = looking_at({"diner-mug", "cedar-candle", "camp-mug"});
  reader.expect_arguments(
      "compareProducts",
      {{"compare the first two", "'left':'diner-mug','right':'cedar-candle'"},
       {"the third vs the first", "'left':'camp-mug','right':'diner-mug'"},
       {"compare 1 and 3", "'left':'diner-mug','right':'camp-mug'"},
       {"compare the two mugs", "'left':'diner-mug','right':'camp-mug'"},
       {"trail 2 or trail 4 lamp?", "'left':'trail-2-lamp','right':'trail-4-lamp'"},
       {"compare the hearth and morning mugs", "'left':'hearth-mug','right':'morning-mug'"}});
  reader.expect_arguments(
      "addToCart",
      {{"add the first two", "'product':'diner-mug','+':[{'product':'cedar-candle'}]"}});
}

TEST(ReadingRows, AnOptionalRowIsOnlyWhatIsNamed) {
  looking_at({"camp-mug"})
      .expect_arguments("shippingEstimate", {{"do you ship to the US?", "'country':'US'"},
                                             {"delivery to scotland", "'country':'GB'"},
                                             {"can you send it to us quickly", ""},
                                             {"how much is shipping", ""}});
}

TEST(ReadingRows, OwnedRowsAreMatchedAmongTheViewersOwn) {
  Stocked shop;
  const auto line = [&](const char* id, const char* name, const char* product, const char* owner) {
    const std::string variant = std::string(product) + (id[0] == 'r' ? "-red" : "-blue");
    shop.insert("cartLine",
                {{"id", id}, {"name", name}, {"product", product}, {"variant", variant}}, {owner});
  };
  line("blue", "Enamel Camp Mug (Blue)", "camp-mug", "ann");
  line("red", "Enamel Camp Mug (Red)", "camp-mug", "ann");
  line("bottle", "Insulated Trail Bottle (Blue)", "trail-bottle", "ann");
  line("bobs", "Pleated Bedside Lamp (Blue)", "bedside-lamp", "bob");
  Reader reader(shop);
  reader.expect_arguments("removeFromCart", {{"remove the red mug", "'line':'red'"},
                                             {"take the flask out of my bag", "'line':'bottle'"},
                                             {"remove the mug", "'?line':['blue','red']"},
                                             {"remove the red one", "'line':'red'"},
                                             {"delete the second item", "'line':'red'"},
                                             {"remove the bottle and the red mug",
                                              "'line':'bottle','+':[{'line':'red'}]"},
                                             {"remove the bedside lamp", "'?line':[]"}});
  reader.situation.screen = {{"showProduct", "product", {"trail-bottle"}}};
  reader.expect_arguments("changeQuantity",
                          {{"make it three instead", "'line':'bottle','qty':3"},
                           {"change the blue mug from 2 to 5", "'line':'blue','qty':5"},
                           {"two more of the red mug", "'line':'red','qty':3"},
                           {"one less", "'line':'bottle','qty':0"},
                           {"two more mugs", "'?line':['blue','red']"},
                           {"I only want one of those, not two", "'line':'bottle','qty':1"}});
}

TEST(ReadingRows, AnExceptionSparesItsRowsAndTheFocusFindsItsLine) {
  Stocked shop;
  for (const auto& [product, variant] : {std::pair("camp-mug", "camp-mug-red"),
                                         {"cedar-candle", "cedar-candle-one"},
                                         {"pocket-stove", "pocket-stove-one"}}) {
    shop.insert("cartLine",
                {{"id", product},
                 {"name", name_as_words(product)},
                 {"product", product},
                 {"variant", variant}},
                {"ann"});
  }
  Reader reader(shop);
  reader.expect_arguments(
      "removeFromCart",
      {{"take out everything but the stove", "'line':'camp-mug','+':[{'line':'cedar-candle'}]"},
       {"clear it all except for the mug and the candle", "'line':'pocket-stove'"},
       {"keep the mug and the stove, drop the rest", "'line':'cedar-candle'"},
       {"remove everything except the kayak", "'?line':[]"},
       {"I don't want the red mug after all", "'line':'camp-mug'"}});
  reader.situation.screen = {{"", "cartLine", {"camp-mug", "cedar-candle", "pocket-stove"}}};
  reader.situation.focus = {{"product", "cedar-candle"}};
  reader.expect_arguments("changeQuantity", {{"make that 4", "'line':'cedar-candle','qty':4"},
                                             {"the first one, 4", "'line':'camp-mug','qty':4"}});
}

TEST(ReadingRows, TheRowInFocusOutlastsTheScreen) {
  Reader reader(unchanged_shop());
  reader.situation.focus = {{"product", "ridge-fleece"}, {"variant", "ridge-fleece-blue-medium"}};
  reader.expect_arguments(
      "addToCart",
      {{"I'll take it", "'product':'ridge-fleece'"},
       {"the same again but green",
        "'product':'ridge-fleece','color':'Green','variant':'ridge-fleece-green-medium'"},
       {"blue, not large, small suits me",
        "'product':'ridge-fleece','color':'Blue','size':'Small','variant':'ridge-fleece-blue-"
        "small'"}});
}

TEST(ReadingRows, ByMeasureCodeOrCompound) {
  Stocked shop;
  for (const auto& [id, name] : {std::pair("half", "Cider Vinegar 500ml"),
                                 {"quarter", "Cider Vinegar 250 ml"},
                                 {"whole", "Cider Vinegar 1L"}}) {
    shop.insert("product", {{"id", id}, {"name", name}, {"slug", id}});
  }
  Reader(shop).expect_arguments(
      "addToCart", {{"add the 500 ml cider vinegar", "'product':'half'"},
                    {"2 of the vinegar 250ml", "'product':'quarter','qty':2"},
                    {"a litre of vinegar", "'product':'whole'"},
                    {"add the one litre vinegar", "'product':'whole'"},
                    {"add LE-101", "'product':'ridge-fleece'"},
                    {"3 x le-101-grn-m",
                     "'product':'ridge-fleece','variant':'ridge-fleece-green-medium','qty':3"},
                    {"add the sunhat", "'product':'mesa-sun-hat'"}});
}

TEST(ReadingRows, AHiddenRowHasNoName) {
  Stocked shop;
  shop.insert("product", {{"name", "Zephyr Kite"}, {"slug", "kite"}, {"published", false}});
  Reader reader(shop);
  reader.expect_arguments("showProduct", {{"the zephyr kite", "'?product':[]"}});
  reader.read("the zephyr kite",
              [](const Reading& reading) { EXPECT_TRUE(reading.mentions().empty()); });
}

}  // namespace
}  // namespace decant
