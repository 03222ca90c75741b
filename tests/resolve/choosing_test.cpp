#include <gmock/gmock.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "tests/support/listening.hpp"

namespace decant {
namespace {

using testing::UnorderedElementsAre;
using Doubted = Understanding::Doubt;

constexpr std::array kEveryScope{ScopeMode::flat, ScopeMode::twice, ScopeMode::area,
                                 ScopeMode::settle};

Situation before_three_mugs() {
  return {.area = "browse",
          .screen = {{"findProducts", "product", {"camp-mug", "diner-mug", "hearth-mug"}}}};
}

TEST(Choosing, PlacesSentencesThatAreNotExamples) {
  const Listening& shop = Listening::shop();
  const std::vector<std::pair<std::string, std::string>> sentences{
      {"something warm for a hike under $80", "findProducts"},
      {"tell me about the second one", "showProduct"},
      {"add two to my cart", "addToCart"},
      {"where is my order?", "orderStatus"},
      {"mugs below $15, anything but red", "findProducts"},
      {"add three $12 candles", "addToCart"},
      {"teapots between 20 dollars and 45 dollars", "findProducts"},
      {"add one Trail 2 lamp", "addToCart"},
      {"I'll take half a dozen candles", "addToCart"},
      {"two blue mugs and four candles please", "addToCart"},
      {"open the third", "showProduct"},
      {"chekout", "checkout"},
      {"do you sell rugs", "findProducts"},
      {"green mug", "findProducts"},
      {"🎁🎁 green mug 😊", "findProducts"},
      {"CAFE CREME cup", "showProduct"},
      {"anything in ochre?", "findProducts"},
      {"hammocks", "findProducts"}};
  for (const auto& [text, shape] : sentences) {
    EXPECT_EQ(shop.outcome(text, before_three_mugs()), shape) << text;
    for (const Example& example : shop.spec().shape(shape)->examples) {
      EXPECT_NE(lower(example.text), lower(text));
    }
  }
}

TEST(Choosing, WhatIsUnsupportedNeverDeniesARow) {
  const Scratch folder;
  write_spec(folder, R"json("unsupported": ["do you sell firewood", "can you deliver firewood"],
    "entities": {"item": {"title": "name", "search": ["name"], "fields": {"name": "string"}}},
    "shapes": {"find": {"asks": "Find goods", "data": {"read": ["item"]}, "input": {"text": "string?"},
      "plan": [{"call": "item.search", "with": {"text": "$text"}}],
      "examples": ["show me [ropes](text)", "I need a [bucket](text)"]}})json");
  EXPECT_EQ(Listening(folder.path()).outcome("do you sell firewood"), "ask");
  folder.write("seed/item.json", R"([{"name": "Birch Firewood"}])");
  EXPECT_EQ(Listening(folder.path()).outcome("do you sell firewood"), "find");
}

TEST(Choosing, RefusesNonsenseInEveryAreaAndScope) {
  const Listening& shop = Listening::shop();
  for (const Area& area : shop.spec().areas) {
    for (const ScopeMode scope : kEveryScope) {
      for (const auto* text : {"vbnq zzrt", "asdfgh", "?!?", "🙂", "how tall is a giraffe"}) {
        const Situation there{.persona = "customer", .area = area.name, .scope = scope};
        EXPECT_EQ(shop.outcome(text, there), "ask") << text << " in " << area.name;
      }
    }
  }
}

TEST(Choosing, RefusesWhatASingleShapeIsNotFor) {
  const Listening one = listening_to(R"({"hours": {"asks": "When the bakery is open",
      "examples": ["what time do you close", "are you open on Sunday"]}})");
  EXPECT_EQ(one.outcome("when do you open tomorrow"), "hours");
  for (const auto* text : {"vbnq zzrt", "my dog ate a sock", "explain quantum physics"}) {
    EXPECT_EQ(one.outcome(text), "ask") << text;
  }
}

TEST(Choosing, SaysThatAListedSubjectIsUnsupported) {
  const Understanding heard = Listening::shop().hear("have you got any job openings");
  EXPECT_EQ(heard.outcome, Understanding::Outcome::ask);
  EXPECT_EQ(heard.doubt, Doubted::unsupported);
}

TEST(Choosing, GatesAGuardedShapeAndNeverItsNeighbour) {
  const Listening& shop = Listening::shop();
  const std::string text = "list all of my previous orders";
  for (const ScopeMode scope : kEveryScope) {
    EXPECT_EQ(shop.outcome(text, {.area = "purchase", .scope = scope}), "gate: orderHistory");
    EXPECT_EQ(shop.outcome(text, {.persona = "customer", .scope = scope}), "orderHistory");
  }
  EXPECT_TRUE(shop.spec().shape(shop.hear(text).best)->allows("stranger"));
}

TEST(Choosing, PartsWordsThatRunTogether) {
  const Listening bank = listening_to(R"({
      "freezeCard": {"asks": "Freeze my card", "examples": ["block my card", "lock it down"]},
      "branches": {"asks": "Where the nearest branch is"}})");
  EXPECT_EQ(bank.outcome("nearestbranch"), "branches");
  EXPECT_EQ(bank.outcome("freezemy crad"), "freezeCard");
}

TEST(Choosing, AsksBetweenTwoCloseCandidates) {
  const Listening twins = listening_to(R"({
      "cardBalance": {"asks": "The balance of my card", "examples": ["what is my balance"]},
      "loanBalance": {"asks": "The balance of my loan", "examples": ["what is my balance"]},
      "branches": {"asks": "Where the nearest branch is"}})");
  const Understanding heard = twins.hear("what is my balance");
  EXPECT_EQ(heard.doubt, Doubted::close);
  EXPECT_THAT((Strings{heard.best, heard.rival}),
              UnorderedElementsAre("cardBalance", "loanBalance"));
  EXPECT_EQ(twins.outcome("what is the balance on my loan"), "loanBalance");
}

TEST(Choosing, AnswersAChangeOfTopicInTheSameTurn) {
  for (const ScopeMode scope : kEveryScope) {
    for (const auto* area : {"browse", "purchase", "support"}) {
      const Situation there{.area = area, .scope = scope};
      EXPECT_EQ(Listening::shop().outcome("actually, where is my last order?", there),
                "orderStatus");
    }
  }
}

TEST(Choosing, LetsTheAreaSettleWhatTheWordsLeaveOpen) {
  const Listening travel = listening_to(R"({
      "trains": {"asks": "Trains", "shapes": {
        "trainFare": {"asks": "The fare of a train", "examples": ["how much is a ticket"]}}},
      "buses": {"asks": "Buses", "shapes": {
        "busFare": {"asks": "The fare of a bus", "examples": ["how much is a ticket"]}}},
      "lostProperty": {"asks": "Report something that I lost"}})");
  const std::string text = "how much does a ticket cost";
  for (const ScopeMode scope : {ScopeMode::area, ScopeMode::settle}) {
    EXPECT_EQ(travel.outcome(text, {.area = "trains", .scope = scope}), "trainFare");
    EXPECT_EQ(travel.outcome(text, {.area = "buses", .scope = scope}), "busFare");
    EXPECT_EQ(travel.outcome("I lost my hat", {.area = "buses", .scope = scope}), "lostProperty");
  }
  for (const ScopeMode scope : {ScopeMode::flat, ScopeMode::twice}) {
    EXPECT_EQ(travel.hear(text, {.area = "trains", .scope = scope}).best,
              travel.hear(text, {.area = "buses", .scope = scope}).best);
  }
}

TEST(Choosing, LeadsAnAreasOwnWordsToTheArea) {
  EXPECT_EQ(Listening::shop().outcome("let's do the buying"), "purchase");
  EXPECT_EQ(Listening::shop().outcome("I'm just browsing"), "browse");
}

TEST(Choosing, LeavesOutWhatIsNotClassifiedButNotWhatItHolds) {
  const Listening hidden = listening_to(R"({
      "garden": {"asks": "The garden", "classify": false, "shapes": {
        "roses": {"asks": "How to prune roses"},
        "lawn": {"asks": "How to mow the lawn", "classify": false}}},
      "hours": {"asks": "Opening hours"}})");
  EXPECT_EQ(hidden.outcome("how do I prune my roses"), "roses");
  EXPECT_NE(hidden.hear("How to mow the lawn").best, "lawn");
  EXPECT_NE(hidden.hear("The garden").best, "garden");
  EXPECT_EQ(listening_to(R"({"a": {"asks": "Hours", "classify": false}})").outcome("Hours"), "ask");
}

TEST(Choosing, TakesAPureRefinementAsTheLastQuestion) {
  Situation situation = before_three_mugs();
  situation.last_shape = "findProducts";
  situation.last_args = {{"text", "mugs"}};
  const Understanding heard = Listening::shop().hear("in blue", situation);
  EXPECT_EQ(heard.best, "findProducts");
  EXPECT_TRUE(heard.arguments.refines);
  EXPECT_EQ(heard.arguments.said, (Record{{"color", "Blue"}}));
}

TEST(Choosing, TakesAPartsNameInAReferenceAsAPlace) {
  const Situation situation{.area = "product",
                            .screen = {{"showProduct", "product", {"ridge-fleece"}},
                                       {"relatedProducts", "product", {"diner-mug", "camp-mug"}}}};
  const Understanding heard = Listening::shop().hear("show me the second upsell", situation);
  EXPECT_EQ(heard.best, "showProduct");
  EXPECT_EQ(heard.arguments.said["product"], Value("camp-mug"));
}

TEST(Choosing, AsksAboutARowPastTheEndOfTheScreen) {
  Situation situation = before_three_mugs();
  situation.screen[0].ids.pop_back();
  const Understanding heard = Listening::shop().hear("open the third", situation);
  EXPECT_EQ(heard.outcome, Understanding::Outcome::ask);
  EXPECT_EQ(heard.doubt, Doubted::none);
  EXPECT_EQ(heard.best, "showProduct");
}

TEST(Choosing, TakesAShapeBeforeItsAreaWhenBothHaveTheWord) {
  EXPECT_EQ(Listening::shop().outcome("help"), "help");
  EXPECT_EQ(Listening::shop().outcome("cart"), "viewCart");
}

TEST(Choosing, TakesABarePluralAsAKindAndACountedOneAsTheRow) {
  EXPECT_EQ(Listening::shop().outcome("sleeping bags"), "findProducts");
  EXPECT_EQ(Listening::shop().hear("add two sleeping bags").arguments.said["product"],
            Value("drift-sleeping-bag"));
}

TEST(Negation, DeclinesASubjectThatTakesNothing) {
  for (const char* text :
       {"I don't wish to see your terms", "no need to show the privacy policy"}) {
    EXPECT_EQ(Listening::shop().hear(text).doubt, Doubted::negated) << text;
  }
}

TEST(Negation, NeverProposesTheVerbThatIsDenied) {
  const std::vector<std::pair<std::string, std::string>> sentences{
      {"don't place the order", "checkout"},
      {"I do not want to check out yet", "checkout"},
      {"I’m not ready to pay", "checkout"},
      {"please dont add the second one to my cart", "addToCart"},
      {"I'd rather not buy the Diner Mug", "addToCart"},
      {"do not remove the socks", "removeFromCart"},
      {"I don't want the socks removed", "removeFromCart"},
      {"I didn't ask you to check out, thanks", "checkout"},
      {"never delete my chat history", "eraseTrail"}};
  for (const auto& [text, verb] : sentences) {
    const Understanding heard = Listening::shop().hear(text, before_three_mugs());
    EXPECT_EQ(heard.outcome, Understanding::Outcome::ask) << text;
    EXPECT_EQ(heard.doubt, Doubted::negated) << text;
    EXPECT_EQ(heard.best, verb) << text;
  }
}

TEST(Negation, StillHearsWhatIsAskedFor) {
  const std::vector<std::pair<std::string, std::string>> sentences{
      {"I don't like the third one", "react"},
      {"I don't want the lamp in my cart any more", "removeFromCart"},
      {"add a Hearth Mug, not the green one", "addToCart"},
      {"don't forget to add the Diner Mug to my cart", "addToCart"},
      {"don't check out yet, show me my basket", "viewCart"},
      {"I didn't mean to order so many, change the mugs to two", "changeQuantity"},
      {"never visited before, what can you do", "help"},
      {"I don't know where my parcel is", "orderStatus"}};
  for (const auto& [text, shape] : sentences) {
    EXPECT_EQ(Listening::shop().outcome(text, before_three_mugs()), shape) << text;
  }
  const Understanding other =
      Listening::shop().hear("don't add the first one, add the second one", before_three_mugs());
  EXPECT_EQ(other.arguments.said["product"], Value("diner-mug"));
}

}  // namespace
}  // namespace decant
