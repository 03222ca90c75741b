#include "tests/resolve/reader.hpp"

namespace decant {
namespace {

void expect_search(const Readings& cases) {
  Reader(unchanged_shop()).expect_arguments("findProducts", cases);
}

TEST(ReadingASearch, NegationBindsToOneAttribute) {
  expect_search({
      {"mugs below $15, anything but red", "'text':'mugs','maxPrice':15,'color':{'not':'Red'}"},
      {"a wool hat, not red or navy",
       "'text':'hat','material':'Wool','color':{'not':['Red','Navy']}"},
      {"socks in gray, no wool", "'text':'socks','color':'Gray','material':{'not':'Wool'}"},
      {"a blue jacket, not red", "'text':'jacket','color':'Blue'"},
      {"I don't want black, show me gloves", "'text':'gloves','color':{'not':'Black'}"},
      {"non-wool sweaters", "'text':'sweaters','material':{'not':'Wool'}"},
      {"not red and under $20", "'color':{'not':'Red'},'maxPrice':20"},
  });
}

TEST(ReadingASearch, ARangeIsNotUnitsAndCents) {
  expect_search({
      {"teapots between 20 dollars and 45 dollars", "'text':'teapots','minPrice':20,'maxPrice':45"},
      {"teapots under 20 dollars and 45 cents", "'text':'teapots','maxPrice':20.45"},
      {"lamps $20-$45", "'text':'lamps','minPrice':20,'maxPrice':45"},
      {"lamps from twenty to forty-five bucks", "'text':'lamps','minPrice':20,'maxPrice':45"},
      {"tents between one hundred and two hundred", "'text':'tents','minPrice':100,'maxPrice':200"},
  });
}

TEST(ReadingASearch, ReadsBoundsHoweverTheyArePut) {
  expect_search({
      {"jackets over 100", "'text':'jackets','minPrice':100"},
      {"jackets no more than $1,250.50", "'text':'jackets','maxPrice':1250.5"},
      {"candles 15$ or less", "'text':'candles','maxPrice':15"},
      {"a lamp around $50", "'text':'lamp','minPrice':40,'maxPrice':60"},
      {"a gift, my budget is a hundred and fifty dollars", "'text':'gift','maxPrice':150"},
      {"I need a scarf but don't want to spend more than 30", "'text':'scarf','maxPrice':30"},
      {"bags <40", "'text':'bags','maxPrice':40"},
      {"a backpack under 30 liters", "'text':'backpack under 30 liters'"},
      {"a tent for 2 people", "'text':'tent for 2 people'"},
  });
}

TEST(ReadingASearch, ReadsLocalNumberFormats) {
  const Scratch folder;
  folder.write("spec.json", R"({"decant": 1,
    "business": {"name": "Lampes", "locale": "fr-FR", "currency": "EUR"},
    "shapes": {"find": {"asks": "Find lamps", "say": "None", "input": {"maxPrice": "money?"}}}})");
  Stocked shop(folder.path());
  Reader(shop).expect_arguments("find", {{"lamps up to 1 250,50 €", "'maxPrice':1250.5"},
                                         {"up to 1\u202f250,50\u00a0€", "'maxPrice':1250.5"},
                                         {"under €1.250", "'maxPrice':1250"},
                                         {"under 7,5 euros", "'maxPrice':7.5"},
                                         {"under 7.50 EUR", "'maxPrice':7.5"}});
}

TEST(ReadingASearch, KeepsTheNeedAndDropsTheFrame) {
  expect_search({
      {"do you sell rugs", "'text':'rugs'"},
      {"Hi! I'm looking for something for a rainy hike, please", "'text':'rainy hike'"},
      {"something warm for a hike under $80", "'text':'warm for a hike','maxPrice':80"},
      {"show me all your products", ""},
      {"oh, before I pay, I wanted to look at some candles. Thanks!", "'text':'candles'"},
      {"what do you have in green", "'color':'Green'"},
      {"what's your cheapest teapot?", "'text':'teapot','order':'price'"},
      {"do you have any lamps in stock", "'text':'lamps'"},
      {"a gift, anything but candles", "'text':'gift, not candles'"},
  });
}

TEST(ReadingASearch, DropsWhatOnlyTellsOfTheSpeaker) {
  expect_search({
      {"my nephew is moving house, anything in green?", "'color':'Green'"},
      {"we just got engaged! something cozy, please", "'text':'cozy'"},
      {"I do a lot of reading. Have you got any lamps for that?", "'text':'lamps for reading'"},
      {"a present, he won't touch tea", "'text':'present, not tea'"},
      {"I can't stay warm", "'text':'stay warm'"},
      {"a present, but he already has a compass", "'text':'present, not compass'"},
  });
}

TEST(ReadingASearch, EmojiShiftNothing) {
  expect_search({{"🎁🎁 green mug 😊", "'text':'mug','color':'Green'"}});
  const std::string text = "🎁🎁 green mug 😊";
  Strings quoted;
  Reader(unchanged_shop()).read(text, [&](const Reading& reading) {
    for (const Mention& mention : reading.mentions()) {
      quoted.push_back(text.substr(mention.begin, mention.end - mention.begin));
    }
  });
  EXPECT_EQ(quoted, (Strings{"green", "mug"}));
}

TEST(ReadingASearch, ReadsFacetsBySynonymSlipAndInitial) {
  expect_search({
      {"grey or navy blue beanies", "'text':'beanies','color':['Gray','Navy']"},
      {"yelow rain jacket size M", "'text':'rain jacket','color':'Yellow','size':'Medium'"},
      {"shirts in x-large", "'text':'shirts','size':'Extra Large'"},
      {"an extra large dark green shirt", "'text':'shirt','size':'Extra Large','color':'Green'"},
      {"woolen socks", "'text':'socks','material':'Wool'"},
  });
}

TEST(ReadingASearch, AFacetValueMayBeAnOrdinaryWord) {
  expect_search({
      {"tea towels", "'text':'tea towels'"},
      {"black tea", "'text':'black tea'"},
      {"any wine glasses?", "'text':'wine glasses'"},
      {"a mug for tea", "'text':'mug for tea'"},
      {"something to help me wind down", "'text':'wind down'"},
      {"a down jacket", "'text':'jacket','material':'Down'"},
      {"anything made of down", "'material':'Down'"},
      {"a small teapot", "'text':'small teapot'"},
      {"a small shirt", "'text':'shirt','size':'Small'"},
  });
}

TEST(ReadingASearch, KnowsNewCatalogueValuesAtOnce) {
  Stocked shop;
  Reader reader(shop);
  reader.expect_arguments("findProducts", {{"anything in ochre?", "'text':'ochre'"}});
  shop.insert("product", {{"id", "kiln-mug"}, {"name", "Kiln Mug"}, {"slug", "kiln-mug"}});
  shop.insert("variant", {{"id", "kiln-ochre"},
                          {"product", "kiln-mug"},
                          {"name", "Ochre"},
                          {"color", "Ochre"},
                          {"price", 20}});
  reader.expect_arguments("findProducts", {{"anything in ochre?", "'color':'Ochre'"}});
  reader.expect_arguments("showProduct", {{"the kiln mug", "'product':'kiln-mug'"}});
}

TEST(ReadingASearch, ASynonymStandsForTheSpellingsThatTheRowsHave) {
  const Scratch folder;
  folder.write("seed/shirt.json",
               R"([{"color": "Grey", "size": "M"}, {"color": "Grey", "size": "XL"},
    {"size": "Large"}, {"size": "L"}])");
  write_spec(folder, R"("entities": {"shirt": {"facets": ["color", "size"], "fields": {
      "color": {"type": "string?", "synonyms": {"Gray": ["grey"]}},
      "size": {"type": "string?", "synonyms": {"Extra Large": ["xl"], "Medium": ["med"]}}}}},
    "shapes": {"find": {"asks": "Find shirts", "say": "None", "input": {
      "color": {"type": "string?", "facet": "shirt.color"},
      "size": {"type": "string?", "facet": "shirt.size"}}}})");
  Stocked shop(folder.path());
  Reader(shop).expect_arguments("find", {{"gray in medium", "'color':'Grey','size':'M'"},
                                         {"grey, extra large", "'color':'Grey','size':'XL'"},
                                         {"size m", "'size':'M'"},
                                         {"a large one", "'size':['Large','L']"},
                                         {"i m just looking", ""}});
}

TEST(ReadingASearch, RefinesTheLastQuestion) {
  Reader reader(unchanged_shop());
  reader.situation.last_shape = "findProducts";
  reader.situation.last_args = {{"text", "mugs"}, {"color", "Red"}, {"maxPrice", 30}};
  reader.situation.screen = {{"findProducts", "product", {"camp-mug", "cedar-candle"}}};
  reader.expect_refinements({
      {"in blue", "'color':'Blue'"},
      {"do you have them in green?", "'color':'Green'"},
      {"only the blue ones under 20", "'color':'Blue','maxPrice':20"},
      {"cheaper", "'maxPrice':13.99"},
      {"anything a bit cheaper?", "'maxPrice':13.99"},
      {"over $40", "'minPrice':40,'maxPrice':null"},
      {"any colour", "'color':null"},
      {"cheapest first", "'order':'price'"},
      {"show more", "'page':2"},
      {"no travel ones, though", "'text':'mugs, not travel'"},
      {"not the diner mug, it's too plain", "'text':'mugs, not diner mug'"},
      {"I don't like the diner mug", ""},
      {"not the first one", "'text':'mugs, not enamel camp mug'"},
      {"only insulated ones", "'text':'insulated mugs'"},
      {"the blue one", ""},
      {"the cheapest one", ""},
      {"blue teapots", ""},
      {"add the blue", ""},
      {"vbnq zzrt", ""},
  });
  reader.situation.last_shape = "showCategory";
  reader.situation.last_args = {{"category", "bags"}};
  reader.expect_refinements({{"cheapest first", "'order':'price'"}});
  reader.situation.last_shape = "spend";
  reader.expect_refinements(
      {{"and last year?", "'period':{'from':'2026-01-01','to':'2027-01-01'}"}});
  reader.situation.last_shape = "shippingEstimate";
  reader.expect_refinements({{"what about to the UK", "'country':'GB'"}});
}

}  // namespace
}  // namespace decant
